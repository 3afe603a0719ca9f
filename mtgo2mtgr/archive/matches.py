"""Converts one match."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise

from ..errors import SkippedError
from ..game.games import Setting, tell_game
from ..game.narrated.telling import habits_of
from ..game.splitting import Script, match_winner, split_games
from ..mapping.facts import NOBODY
from ..mapping.sentences import CARD_LINK
from ..readers.records import HOUR
from ..text import clean
from .context import Context
from .evidence import Evidence
from .jobs import Job
from .pseudonyms import Pseudonyms
from .replays import GameText
from .tags import date_tags, match_tags, rules_of


@dataclass(slots=True)
class Conversion:
    token: str
    players: tuple[str, str]
    games: list[GameText]
    warnings: list[str]
    unmapped: list[str]
    owner_known: bool
    fingerprint: str
    """The same for two matches with the same players and narration."""
    contradictions: Counter[str] = field(default_factory=Counter)
    unnamed: set[int] = field(default_factory=set)


def convert_match(job: Job, evidence: Evidence, context: Context) -> Conversion:
    """Raises Error, or SkippedError for a log that holds no game of two players."""
    options, pseudonyms = context.options, context.pseudonyms
    if pseudonyms:
        _scrub(evidence, pseudonyms)
    scripts = split_games(evidence.facts)
    if not scripts:
        raise SkippedError("the log stops before a game begins")
    real = evidence.players
    players = (pseudonyms.name(real[0]), pseudonyms.name(real[1])) if pseudonyms else real
    token = pseudonyms.token(job.token) if pseudonyms else job.token
    owner = _owner(job, evidence, options.player)
    rules = rules_of(job, evidence, context)
    habits = habits_of(evidence.facts, context.cards, rules, options.estimates)
    setting = Setting(
        players,
        context.mappings.causes,
        context.cards,
        habits,
        rules,
        _namer(evidence, context),
        options.chat and not pseudonyms,
        options.public,
    )
    narration = "".join([text for _, text in evidence.records]).encode("utf-8", "replace")
    conversion = Conversion(
        token, players, [], evidence.warnings, [fact.says.text for fact in evidence.facts if fact.verb == "unmapped"],
        owner is not None, hashlib.sha1(narration or token.encode(), usedforsecurity=False).hexdigest()[:15],
    )  # fmt: skip
    tags = match_tags(job, evidence, context) | {"Match": token, "Player1": players[0], "Player2": players[1]}
    for script in scripts:
        sighting = evidence.sightings.get(script.game_id)
        if sighting and script.winner == NOBODY and sighting.winning_seat is not None:
            script.winner = sighting.winning_seat
        telling = tell_game(script, setting, sighting)
        seen = sighting and (sighting.views or sighting.deck)
        viewer = sighting.viewer if sighting and seen and sighting.viewer is not None else owner
        own = _game_tags(script, scripts, job, evidence, context) | {"Perspective": players[viewer or 0]}
        if evidence.date_estimated:
            telling.tags["LOG_Estimated"] = f"{telling.tags.get('LOG_Estimated', '')} date".strip()
        conversion.games.append(GameText(tags | own | telling.tags, telling.body))
        conversion.owner_known |= viewer is not None
        conversion.contradictions.update(telling.contradictions)
        conversion.unnamed |= telling.unnamed
    official = [seat for seat, name in enumerate(real) if job.past and name in job.past.winners]
    winner = official[0] if len(official) == 1 else match_winner(scripts)
    if winner != NOBODY:
        conversion.games[-1].tags["LOG_MatchResult"] = ("1-0", "0-1")[winner]
    return conversion


def _owner(job: Job, evidence: Evidence, asked: str | None) -> int | None:
    names = [name.casefold() for name in evidence.players]
    past = job.past
    by_history = next((name for name in evidence.players if name not in past.opponents), None) if past else None
    for name in (asked, evidence.client and evidence.client.owner, by_history, job.owner):
        if name and name.casefold() in names:
            return names.index(name.casefold())
    return None


def _game_tags(script: Script, scripts: list[Script], job: Job, evidence: Evidence, context: Context) -> dict[str, str]:
    times = [time for time, _ in evidence.records[: script.first_record + 1]] if script is not scripts[0] else []
    stepped_back = times != sorted(times) and any(later < earlier - HOUR // 2 for earlier, later in pairwise(times))
    tags = date_tags(script.start, evidence, context.zone, stepped_back) | {"Game": str(script.number)}
    ids = job.past.game_ids if job.past else ()
    game_id = script.game_id or (ids[script.number - 1] if script.number <= len(ids) else 0)
    return tags | ({"MTGO_GameId": str(game_id)} if game_id and not context.options.anonymize else {})


def _namer(evidence: Evidence, context: Context) -> Callable[[int], str | None]:
    """The log's own links come first: they name tokens and second faces too."""
    records = evidence.records if evidence.sightings else []
    linked = {int(texture) >> 1: name for _, text in records for name, texture, _ in CARD_LINK.findall(text)}

    @cache
    def name_of(catalog: int) -> str | None:
        return (clean(linked.get(catalog, "")) or context.cards.name_of(catalog)) if catalog > 0 else None

    return name_of


def _scrub(evidence: Evidence, pseudonyms: Pseudonyms) -> None:
    """Takes real names out of the unmapped sentences, the only text of the log's that is written."""
    names = {*evidence.players, *(evidence.client.logins.values() if evidence.client else ())}
    for fact in evidence.facts:
        if fact.verb == "chat":
            names.add(fact.says.how)
        elif fact.verb == "ignored" and fact.player == NOBODY and not fact.card:
            names.add(fact.says.text)  # a spectator
        elif fact.verb == "unmapped" and (subject := re.match(r"(?:@P)+([\w.-]+)", evidence.records[fact.record][1])):
            names |= set() if any(name.startswith(subject[1]) for name in evidence.players) else {subject[1]}
    for fact in evidence.facts:
        if fact.verb == "unmapped":
            cards = [name for name, _, _ in CARD_LINK.findall(fact.says.how)]
            fact.says = replace(fact.says, text=pseudonyms.scrub(fact.says.text, names, cards))
