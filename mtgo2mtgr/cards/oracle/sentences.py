"""Compiles the sentences of a spell or ability into effects."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from .. import effects as fx
from ..terms import Circumstance, Condition, Duration, NotPaid, SourceIs, Unless, Value, Who, Zone
from .conditions import negated, read_condition
from .phrases import PLAYER, read_subject
from .templates import TEMPLATES
from .templates.grammar import Clause, Template
from .unread import is_inert, shortfall

# Sentences that set up something for later: the log announces it when it happens.
_LATER = re.compile(
    r"^(?:until [^,]+, )?(?:when|at the beginning)|at the beginning of (?:the"
    r"|your) next|\bif [^,]* would |at end of combat|countered this way"
)
# Those that go on with the sentence before them.
_JOIN = re.compile(
    r"((?:look at|reveal) the top [^.]*|search[^.]*|from it[^.]*|until [^.]* reveals? [^.]*"
    r"|outside the game[^.]*)\. (?=(?:you may "
    r"|then |(?:if|for each) [^,]*, (?:you may |instead )?|otherwise, )?(?:put|reveal|exile)|you lose life)"
)
_PRICE = re.compile(r"(you|they|that player) ((?:pay|discard|sacrifice|return|exile|tap).*)")


@dataclass(slots=True)
class Reading:
    """What some sentences do, and what of them was not understood."""

    effects: list[fx.Effect] = field(default_factory=list)
    unread: list[fx.Unread] = field(default_factory=list)


def read_sentences(text: str) -> Reading:
    joined = 1
    while joined:
        text, joined = _JOIN.subn(r"\1; and ", text)
    reading = Reading()
    for sentence in text.split(". "):
        sentence = sentence.strip(" .").removeprefix("then ")
        if "at the beginning of" in sentence:
            reading.effects.append(fx.Delay(who=Who.YOU))
            if sentence.startswith("at the beginning"):
                break  # the rest is the delayed trigger's
        elif sentence.startswith("when you do") and reading.effects:
            break  # likewise
        elif is_inert(sentence):
            continue
        elif not _LATER.search(sentence):
            _read_sentence(sentence.replace("; and exile that", " and exile that"), reading)
        elif not re.match("(?:until [^,]+, )?when", sentence) and "at end of combat" not in sentence:
            reading.unread += shortfall(sentence, [sentence], ())
    reading.effects = [_with_riders(effect, text) for effect in reading.effects]
    return reading


def _with_riders(effect: fx.Effect, text: str) -> fx.Effect:
    """What other sentences add to an effect."""
    if isinstance(effect, fx.ExileTop) and re.search(r"may (?:play|cast) ", text):
        if "next turn" in text or "next end step" in text:
            return replace(effect, playable=Duration.NEXT_TURN)
        return replace(effect, playable=Duration.THIS_TURN if "turn" in text else Duration.ALWAYS)
    if isinstance(effect, fx.Search) and re.search(r"opponent chooses .* and the rest into your", text):
        return replace(effect, to=Zone.HAND, rest_to=Zone.GRAVEYARD)
    if isinstance(effect, fx.ExileFromHand):
        return replace(effect, playable="may play" in text, until_source_leaves="until ~ leaves" in text)
    if isinstance(effect, fx.Destroy) and "can't be regenerated" in text:
        return replace(effect, regenerable=False)
    if isinstance(effect, fx.Damage) and "would die this turn, exile it instead" in text:
        return replace(effect, exiles=True, divided=False)
    if isinstance(effect, fx.Counter) and (
        to := re.search(r"countered this way, (?:put it into its owner's (hand)|(exile))", text)
    ):
        return replace(effect, to=Zone(to[1] or to[2]))
    return effect


def _split_condition(sentence: str, earlier: list[fx.Effect]) -> tuple[Condition | None, str, int]:
    """The condition, the sentence without a leading one, and where a trailing one starts in that."""
    if leading := re.match(r"(?:if|as long as) (.+?), |(otherwise), |(during your turn), ", sentence):
        rest, last = sentence[leading.end() :], earlier[-1].when if earlier else None
        if leading[1]:
            return read_condition(leading[1]), rest, len(rest)
        return negated(last or Circumstance.UNREAD) if leading[2] else Circumstance.YOUR_TURN, rest, len(rest)
    if sentence.endswith(" during your turn"):
        return Circumstance.YOUR_TURN, sentence, sentence.rindex(" during")
    trailing = re.search(r" (if|unless|as long as) (?!able)([^,;]+)$", sentence)
    if not trailing:
        return None, sentence, len(sentence)
    # A player who aims a spell has met its condition; the log shows it if they had not.
    aimed = trailing[1] == "if" and "target" in sentence and "instead" not in sentence
    if trailing[1] == "unless" and (price := re.fullmatch(r"[\w' ]+ pays? ((?:\{[^}e]+\})+)", trailing[2])):
        return NotPaid(price[1].upper()), sentence, trailing.start()
    if trailing[1] == "unless" and _PRICE.match(trailing[2]) and not sentence.startswith("counter"):
        return Circumstance.UNSEEN, sentence, trailing.start()
    if aimed or "pays" in trailing[2]:
        return Circumstance.TAKEN_AS_MET, sentence, trailing.start()
    condition = read_condition(trailing[2])
    return negated(condition) if trailing[1] == "unless" else condition, sentence, trailing.start()


def _clauses(sentence: str) -> list[tuple[Clause, Template]]:
    found: list[tuple[Clause, Template]] = []
    for template in TEMPLATES:
        if template.hint in sentence:
            for start, end in _gaps(sentence, [clause for clause, _ in found]):
                found += [(clause, template) for clause in template.regex.finditer(sentence, start, end)]
            found.sort(key=lambda each: each[0].start())
    return found


def _gaps(sentence: str, clauses: list[Clause]) -> Iterator[tuple[int, int]]:
    """The stretches that no clause has taken, less the words that join each to the next."""
    starts, ends = [0, *(clause.end() for clause in clauses)], [*(clause.start() for clause in clauses), len(sentence)]
    for start, end in zip(starts, ends, strict=True):
        yield start, len(re.sub(r"(?:,? (?:and|or|then)|,)* $", "", sentence[:end]))


def _read_sentence(whole: str, reading: Reading) -> None:
    when, sentence, condition_at = _split_condition(whole, reading.effects)
    trailing = sentence[condition_at:]
    sentence = re.sub(r"^until [^,]+, (.*)", r"\1 until end of turn", sentence)
    first, player, left_over, done = len(reading.effects), Who.YOU, list[str](), 0
    has_a_price = when is Circumstance.UNSEEN and bool(trailing)
    if has_a_price and (price := _price_of_avoiding(trailing)):
        reading.effects.append(price)
        when = Unless(Circumstance.DID)
    for clause, template in _clauses(sentence):
        if has_a_price and clause.start() >= condition_at:
            break
        left_over.append(sentence[done : clause.start()])
        done = clause.end()
        if named := clause.groupdict().get("who"):
            player = read_subject(named).who
        for effect in template.build(clause, player):
            if isinstance(effect, fx.Dig) and (effect.when or not when or trailing):
                reading.effects.append(effect)
            elif not (isinstance(effect, fx.CastFree) and when is Circumstance.UNREAD):
                reading.effects.append(_in_its_sentence(effect, clause, when, reading.effects))
        player = Who.THAT_PLAYER if player is Who.TARGET else player
    if sentence.startswith("for each") and not all(isinstance(each, fx.Measured) for each in reading.effects[first:]):
        left_over.append("several times")
    left_over.append(sentence[done:].replace(trailing, ""))
    reading.unread += shortfall(whole, left_over, reading.effects[first:])


def _price_of_avoiding(unless: str) -> fx.Effect | None:
    """Read "unless you pay 2 life" as an offer to pay, which the rest of the sentence then depends on."""
    price = _PRICE.match(unless.removeprefix(" unless "))
    effects = read_sentences(price[2]).effects if price else []
    if not price or len(effects) != 1:
        return None
    if effects[0].who is Who.YOU and price[1] != "you":
        return replace(effects[0], optional=True, who=Who.THAT_PLAYER)
    return replace(effects[0], optional=True)


def _in_its_sentence(effect: fx.Effect, clause: Clause, when: Condition | None, earlier: list[fx.Effect]) -> fx.Effect:
    """With what the words round its clause say of it."""
    sentence = clause.string
    before, after = sentence[: clause.start()], sentence[clause.end() :]
    if isinstance(effect, fx.Exile) and after.startswith(" until ~ leaves"):
        effect = replace(effect, until_source_leaves=True, from_graveyard=False)
    elif isinstance(effect, fx.GainControl | fx.BecomeCopy) and "until end of turn" in sentence:
        effect = replace(effect, this_turn=True)
    elif (
        isinstance(effect, fx.Damage)
        and effect.amount is Value.THAT_MUCH
        and earlier
        and isinstance(earlier[-1], fx.GetEnergy)
    ):
        effect = replace(effect, amount=Value.ENERGY_PAID)
    optional = bool(re.search(r"\bmay (?:have (?:~ |it )?)?$", before) or re.match(rf"{PLAYER} may ", clause[0]))
    if effect.who is Who.IT and isinstance(when, SourceIs):
        effect = replace(effect, who=Who.ATTACHED if when.attached else Who.SELF)
    when = Unless(Circumstance.DID) if before.endswith(" or ") else when
    return replace(effect, when=when, optional=optional, instead="instead" in sentence and bool(earlier))
