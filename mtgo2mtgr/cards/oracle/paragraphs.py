"""Compiles the whole rules text of a face, a paragraph at a time."""

import re
from dataclasses import dataclass, field, replace

from .. import effects as fx
from ..model import Ability, AbilityKind
from ..stakes import stakes_of
from ..terms import AllOf, AtLeast, Circumstance, Condition, Duration, Unless, Value, Who
from .abilities import Compiled, read_ability, read_as, read_costs, read_trigger
from .grammar.rules import NotUnderstood
from .grammar.sentences import only_if
from .keywords import STATIC_RULES, UNFOLLOWED, is_known, keywords_in, keywords_meant
from .parser import parse
from .statics import read_statics
from .steps import Grant, Steps
from .text import ABILITY_WORD, normalise
from .unread import shortfall, unread

_NUMERALS = ("I", "II", "III", "IV", "V", "VI")
_BAND = re.compile(r"LEVEL (\d+)(?:-(\d+)|\+)|(?:\{[^}]+\})+: Level (\d)|(\d+)\+ \| (.*)")
_SIZE = re.compile(r"(\d{1,3})/(\d{1,3})")
_MODE = re.compile(r"(?:• |\+ .*?— |(?:\{P\})+ — )(?:[\w !',?.-]+ — )?(?:(?:\{\w\})+ — )?(.*)")
_DIE_RESULT = re.compile(r"\d+(?:—\d+|\+| or less)? \| (.*)")
_ADDITIONAL_COST = re.compile(r"As an additional cost to cast ~, (.*)")
_ALTERNATIVE_COST = re.compile(
    r"(?:If [^,]+, )?[Yy]ou may "
    r"(?:(?P<cost>.*) rather than pay ~'s mana cost(?: if .*)?|cast ~ without paying its mana cost)\."
)
_PROTOTYPE = re.compile(r"Prototype ((?:\{[^}]+\})+) — (\d{1,3})/(\d{1,3})")
_EXTRA_MANA = re.compile(
    r"Whenever (?:enchanted \w+ is tapped|(?P<tapper>you|a player) taps? an? (?P<tapped>[\w ]+)) for mana, "
    r"(?P<body>[\w ]*\badds? [^.,]*\.)$"
)
_ABOUT_THE_SPELL = (fx.ChangeCost, fx.ExileInstead)
_ONLY_SOME_OF_THE_TIME = ("Max speed", "Solved")


@dataclass(slots=True)
class FaceText:
    """All that a face's text says."""

    keywords: list[str] = field(default_factory=list)
    abilities: list[Ability] = field(default_factory=list)
    statics: Steps = field(default_factory=list)
    granted: list[Ability] = field(default_factory=list)
    unread: list[fx.Unread] = field(default_factory=list)


def compile_text(text: str, name: str, is_spell: bool) -> FaceText:
    words, quotes = normalise(text, name)
    return _Compiler(quotes, is_spell).compile(words)


class _Compiler:
    """Gathers a face's text, paragraph by paragraph."""

    def __init__(self, quotes: list[str], is_spell: bool) -> None:
        self._quotes = quotes
        self._is_spell = is_spell
        self._face = FaceText()
        self._band: Condition | None = None
        """When the paragraphs under the last heading apply, on a leveler, a Class or a Spacecraft."""
        self._spell_text: list[str] = []
        self._lets_play_linked = False

    def compile(self, text: str) -> FaceText:
        face = self._face
        for line in text.split("\n"):
            self._read_line(line.strip())
        if self._spell_text:
            self._add_spell(read_as(AbilityKind.SPELL, " ".join(self._spell_text)))
        if self._lets_play_linked:
            face.abilities = [replace(each, effects=tuple(map(_playable, each.effects))) for each in face.abilities]
        if chapters := re.findall(r"^(?:[IVX]+, )*([IVX]+) —", text, re.MULTILINE):
            face.statics.append(fx.Saga(_NUMERALS.index(chapters[-1]) + 1 if chapters[-1] in _NUMERALS else 3))
        return face

    def _read_line(self, line: str) -> None:
        if heading := _BAND.fullmatch(line):
            self._band = _band_under(heading)
            line = heading[5] or (line if heading[3] else "")
        if line.startswith("Companion —"):
            self._add_companion(line)
            return
        band = Circumstance.UNREAD if line.startswith(_ONLY_SOME_OF_THE_TIME) else self._band
        if line.startswith("To solve —") or self._read_way_to_pay(line):
            return
        line = ABILITY_WORD.sub("", line)
        if not line or self._read_keywords(line) or self._read_way_to_pay(line) or self._read_ability(line):
            return
        if self._is_spell:
            self._spell_text.append(line)
        else:
            self._add_statics(line, band)

    def _add_companion(self, line: str) -> None:
        self._face.keywords.append("companion")
        if "twenty cards more" in line:
            self._face.statics.append(fx.LargerDeck(20))

    def _read_keywords(self, line: str) -> bool:
        if self._band and (size := _SIZE.fullmatch(line)):
            self._face.statics.append(
                fx.Boost(int(size[1]), int(size[2]), sets_base=True, who=Who.SELF, when=self._band)
            )
            return True
        if line.startswith("Enchant "):
            self._add_enchant(line.removeprefix("Enchant "))
            return True
        keywords = keywords_in(line)
        if self._band and keywords:
            names = tuple(keyword["name"].lower() for keyword in keywords)
            self._face.statics.append(fx.Boost(keywords=names, who=Who.SELF, when=self._band))
            return True
        for keyword in keywords:
            self._add_keyword(keyword)
        return bool(keywords)

    def _add_enchant(self, host: str) -> None:
        """The log names what an Aura is aimed at. This only tells when it falls off."""
        try:
            self._face.statics.append(fx.Enchant(what=parse("description", host).what))
        except NotUnderstood:
            self._face.statics.append(fx.Enchant())

    def _add_keyword(self, keyword: re.Match[str]) -> None:
        face = self._face
        name = keyword["name"].lower()
        face.keywords += keywords_meant(name, keyword["number"])
        if name.split()[0] in UNFOLLOWED or not is_known(name):
            face.unread.append(fx.Unread((fx.Stake.LIFE, fx.Stake.BATTLEFIELD), keyword[0]))
        compiled = read_ability(keyword[0])
        if compiled:
            self._add(compiled)
        if keyword["cost"] and not (compiled and compiled.ability.kind is AbilityKind.ACTIVATED):
            cost = keyword["cost"] + (", sacrifice a creature" if name == "emerge" else "")
            face.abilities.append(replace(read_costs(cost), name=name))
        if name.startswith("affinity for"):
            self._add_statics(f"~ costs {{1}} less to cast for each {keyword['name'][13:]} you control", None)
        elif name == "vanishing" and not keyword["number"]:
            return  # another ability gives it its counters
        elif name in STATIC_RULES:
            self._add_statics(STATIC_RULES[name].replace("NUMBER", keyword["number"] or "1"), None)

    def _read_way_to_pay(self, line: str) -> bool:
        face = self._face
        if additional := _ADDITIONAL_COST.match(line):
            face.abilities.append(replace(read_costs(additional[1]), name="additional"))
        elif alternative := _ALTERNATIVE_COST.fullmatch(line):
            face.abilities.append(replace(read_costs(alternative["cost"] or "{0}"), name="alternative"))
        elif prototype := _PROTOTYPE.match(line):
            face.abilities.append(replace(read_costs(prototype[1]), name="prototype"))
            face.statics.append(fx.Prototype((int(prototype[2]), int(prototype[3]))))
        return bool(additional or alternative or prototype)

    def _read_ability(self, line: str) -> bool:
        if mode := _MODE.match(line):
            is_a_trigger = mode[1].startswith(("When", "At "))
            self._add(read_trigger(mode[1]) if is_a_trigger else read_as(AbilityKind.MODE, mode[1]))
        elif result := _DIE_RESULT.match(line):
            self._add_die_result(read_as(AbilityKind.MODE, result[1]).ability, line)
        elif extra := _EXTRA_MANA.match(line):
            self._add_extra_mana(extra)
        elif self._is_spell and not re.match(
            r"When you (?:cast|cycle|discard) ~|When ~ is put |[^.]+: |.* ~ (?:is in|from) your", line
        ):
            return False
        elif re.match(r"When|At |[IVX, ]+ —|[^.]+: ", line) and (compiled := read_ability(line)):
            self._add(compiled)
        else:
            return False
        return True

    def _add_die_result(self, result: Ability, line: str) -> None:
        """What a die shows is not followed, so all that a result does is at stake."""
        stakes = tuple(dict.fromkeys(stake for effect in result.effects for stake in stakes_of(effect)))
        self._face.unread += [*result.unread, *([fx.Unread(stakes, line)] if stakes else ())]

    def _add_extra_mana(self, trigger: re.Match[str]) -> None:
        """Such a trigger does not use the stack, so the log does not announce it."""
        tapped = f"each {trigger['tapped']}" if trigger["tapped"] else "enchanted land"
        if trigger["tapper"] == "you":
            tapped += " you control"
        added = read_as(AbilityKind.MANA, trigger["body"]).ability.effects
        match [*read_statics(f"{tapped} gets +0/+0").effects, *added]:
            case [sources, fx.AddMana() as mana]:
                self._face.statics.append(fx.ExtraMana(mana.amount, mana.colors, who=sources.who, what=sources.what))
            case _:
                self._face.unread.append(unread(trigger[0]))

    def _add(self, compiled: Compiled) -> None:
        ability = compiled.ability
        self._face.abilities.append(replace(ability, effects=tuple(self._with_grants(list(ability.effects)))))
        self._lets_play_linked = self._lets_play_linked or compiled.lets_play_linked
        for later in compiled.later:
            self._add(later)

    def _add_spell(self, compiled: Compiled) -> None:
        face = self._face
        ability = compiled.ability
        own = [each for each in ability.effects if isinstance(each, _ABOUT_THE_SPELL) and each.who is Who.SELF]
        face.statics += own
        compiled.ability = replace(ability, effects=tuple(each for each in ability.effects if each not in own))
        if compiled.ability.effects:
            self._add(compiled)
            return
        face.unread += ability.unread
        for later in compiled.later:
            self._add(later)

    def _add_statics(self, line: str, band: Condition | None) -> None:
        reading = read_statics(line)
        if reading.is_done_on_entering:
            self._add(Compiled(Ability(AbilityKind.SPELL, tuple(reading.effects))))
            self._face.unread += reading.unread
            return
        effects = only_if(reading.effects, band) if band else reading.effects
        self._face.statics += self._with_grants(effects, is_static=True)
        self._face.unread += reading.unread or shortfall(line, effects)
        self._lets_play_linked = self._lets_play_linked or reading.lets_play_linked
        for later in reading.later:
            self._add(read_trigger(later))

    def _with_grants(self, effects: Steps, is_static: bool = False) -> Steps:
        return [each for effect in effects for each in self._granted_by(effect, is_static)]

    def _granted_by(self, grant: fx.Effect, is_static: bool) -> Steps:
        """The effects of giving an ability in quotes. One that uses the stack needs none, since the log quotes it."""
        if not isinstance(grant, Grant):
            return [grant]
        quote = self._quotes[grant.quote] if grant.quote < len(self._quotes) else ""
        given = compile_text(quote.replace("'", '"') if " '" in quote else quote, "", is_spell=False)
        face = self._face
        face.granted += [each for each in given.abilities if each.kind is not AbilityKind.MANA]
        face.unread += [*given.unread, *(text for ability in given.abilities for text in ability.unread)]
        if grant.is_emblem:
            return given.statics
        passed_on = [
            _passed_on(each, grant) for each in (*given.statics, *map(_as_granted_mana, given.abilities)) if each
        ]
        if is_static and not any(each.who is Who.ATTACHED for each in given.statics):
            return passed_on
        face.statics += [each for each in passed_on if isinstance(each, fx.GrantMana) and each.who is Who.SELF]
        if stakes := tuple(dict.fromkeys(stake for each in given.statics for stake in stakes_of(each))):
            face.unread.append(fx.Unread(stakes, quote))
        return [fx.Choose(who=grant.who, what=grant.what)] if grant.who in (Who.TARGET, Who.TARGETS) else []


def _as_granted_mana(ability: Ability) -> fx.Effect | None:
    mana = ability.effects[0] if ability.kind is AbilityKind.MANA else None
    return fx.GrantMana(mana.amount, mana.colors, who=Who.SELF) if isinstance(mana, fx.AddMana) else None


def _passed_on(static: fx.Effect, grant: Grant) -> fx.Effect:
    """A static ability in quotes, as an effect of the permanent that gives it."""
    if static.who is not Who.SELF:
        return static
    return replace(static, who=grant.who, what=grant.what, when=static.when or grant.when)


def _playable(effect: fx.Effect) -> fx.Effect:
    if isinstance(effect, fx.ExileTop | fx.Exile) and effect.playable is None and effect.who is not Who.SELF:
        return replace(effect, playable=Duration.ALWAYS)
    return effect


def _band_under(heading: re.Match[str]) -> Condition:
    if heading[4]:
        return AtLeast(Value.COUNTERS, int(heading[4]))
    reached = AtLeast(Value.LEVEL, int(heading[1] or heading[3]))
    return AllOf((reached, Unless(AtLeast(Value.LEVEL, int(heading[2]) + 1)))) if heading[2] else reached
