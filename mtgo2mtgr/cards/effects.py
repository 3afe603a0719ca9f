"""Compiles the sentences of a spell or ability into effects, by a table of templates."""

import re
from collections.abc import Iterator
from dataclasses import replace

from .model import Effect, Who
from .phrases import (
    PLAYER,
    negated,
    read_condition,
    read_subject,
)
from .templates import TEMPLATES, Build

# Sentences that set up something for later: the log announces it when it happens.
_LATER = re.compile(
    r"^(?:until [^,]+, )?(?:when|at the beginning)|at the beginning of (?:the"
    r"|your) next|\bif [^,]* would |at end of combat|countered this way"
)
# Those that go on with the sentence before them.
_JOIN = re.compile(
    r"((?:look at|reveal) the top [^.]*|search[^.]*|from it[^.]*)\. (?=(?:you may "
    r"|then |if [^,]*, (?:you may )?)?(?:put|reveal|exile)|you lose life)"
)


def read_effects(text: str) -> tuple[Effect, ...]:
    joined = 1
    while joined:
        text, joined = _JOIN.subn(r"\1; and ", text)
    effects: list[Effect] = []
    for sentence in text.split(". "):
        sentence = sentence.strip(" .").removeprefix("then ")
        if "at the beginning of" in sentence:
            effects.append(Effect("later", "you"))
            if sentence.startswith("at the beginning"):
                break  # the rest is the delayed trigger's
        elif not _LATER.search(sentence):
            effects += _sentence(sentence.replace("; and exile that", " and exile that"), effects)
    play = re.search(r"may (?:play|cast) ", text)
    span = (
        "next turn" if "next turn" in text or "next end step" in text else "this turn" if "turn" in text else "always"
    )
    details = {"exile-top": span if play else "", "destroy": "for good" * ("can't be regenerated" in text)}
    if "would die this turn, exile it instead" in text:
        details["damage"] = "exiles"
    if countered := re.search(r"countered this way, (?:put it into its owner's (hand)|(exile))", text):
        details["counter"] = countered[1] or countered[2]
    return tuple(replace(e, detail=details[e.op]) if details.get(e.op) else e for e in effects)


def _sentence(sentence: str, earlier: list[Effect]) -> Iterator[Effect]:
    when = ""
    if leading := re.match(r"(?:if|as long as) (.+?), |(otherwise), |(during your turn), ", sentence):
        last = earlier[-1].when if earlier else ""
        when = read_condition(leading[1]) if leading[1] else negated(last or "?") if leading[2] else "your-turn"
        sentence = sentence[leading.end() :]
    elif trailing := re.search(r" (if|unless|as long as) (?!able)([^,;]+)$", sentence):
        condition = read_condition(trailing[2])
        # A player who aims a spell has met its condition; the log shows it if they had not.
        aimed = trailing[1] == "if" and "target" in sentence and "instead" not in sentence
        when = (
            "likely" if aimed or "pays" in trailing[2] else negated(condition) if trailing[1] == "unless" else condition
        )
    sentence = re.sub(r"^until [^,]+, (.*)", r"\1 until end of turn", sentence)
    found: list[tuple[int, int, re.Match[str], Build]] = []
    for hint, pattern, build in TEMPLATES:
        if hint in sentence:
            for match in re.finditer(pattern, sentence):
                if not any(match.start() < end and start < match.end() for start, end, _, _ in found):
                    found.append((match.start(), match.end(), match, build))
    player: Who = "you"
    for start, _, match, build in sorted(found, key=lambda item: item[0]):
        if named := match.groupdict().get("who"):
            player = read_subject(named)[0]
        optional = bool(re.search(r"\bmay (?:have )?$", sentence[:start]) or re.match(rf"{PLAYER} may ", match[0]))
        for effect in build(match, player):
            if effect.op == "exile" and re.match(" until ~ leaves", sentence[match.end() :]):
                effect = replace(effect, detail="until it leaves")
            if effect.op == "control" and "until end of turn" in sentence:
                effect = replace(effect, detail="this turn")
            if effect.op == "damage" and effect.amount == "that" and earlier and earlier[-1].op == "energy":
                effect = replace(effect, amount="energy")
            if effect.op == "dig":
                yield effect
            elif effect.op != "cast" or when != "?":
                either = "!did" if sentence.endswith(" or ", 0, start) else when
                yield replace(effect, when=either, optional=optional, instead="instead" in sentence)
        player = "player" if player == "target" else player
