"""Converts one match."""

import hashlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from ..errors import SkippedError
from ..game.games import ClientRecord, MatchSetup, write_game
from ..game.output.reasons import rule_reasons
from ..game.splitting import LoggedGame, match_winner, split_games
from ..inputs.event.roster import Entrant
from ..inputs.groupings import account_of
from ..inputs.jobs import Job
from ..mapping.facts import NOBODY
from ..mapping.sentences import CARD_LINK
from ..readers.records import HOUR, moment_of
from ..settings.context import Context
from ..text import clean, ungarbled
from . import corrections
from .archetypes import Guess, guess
from .background import background_of
from .deck_names import nameless
from .decks import name_by_list, saved_deck
from .drafted import Drafted, draft_of_match, set_name
from .evidence import Evidence
from .limited import LIMITED, is_limited_name
from .privacy import mask_unmapped
from .replays import DISPUTED, DRAFT, IMPORTED, OWNER, PUBLIC, SET, GameText
from .tags import date_tags, match_tags, rules_of

if TYPE_CHECKING:
    from ..game.resuming import PartialReplay

_ENOUGH_PLAYS = 4  # to tell two matches of the same players apart


@dataclass(slots=True)
class Conversion:
    """A match's games as text, with what the summary needs."""

    token: str
    players: tuple[str, str]
    games: list[GameText]
    warnings: list[str]
    unmapped: list[str]
    owner_known: bool
    fingerprint: str
    """The same for two matches with the same players and plays."""
    contradictions: Counter[str] = field(default_factory=Counter)
    unnamed: set[int] = field(default_factory=set)
    names: dict[int, str] = field(default_factory=dict)
    """By catalog id, the names that a client log's cards were given."""


def convert_match(
    job: Job, evidence: Evidence, context: Context, beginnings: "dict[int, PartialReplay] | None" = None
) -> Conversion:
    """Raises Error, or SkippedError for a log that holds no game of two players.

    `beginnings` are exact replays that were cut short, by the place of their game in the match.
    """
    options, pseudonyms = context.options, context.pseudonyms
    if pseudonyms or options.public:
        mask_unmapped(evidence, context)
    scripts = split_games(evidence.facts)
    if not scripts:
        raise SkippedError("the log stops before a game begins")
    real = evidence.players
    players = (pseudonyms.name(real[0]), pseudonyms.name(real[1])) if pseudonyms else real
    token = pseudonyms.token(job.token) if pseudonyms else job.token
    known_owner = _owner(job, evidence, options.player)
    owner = real.index(job.usual_player) if known_owner is None and job.usual_player in real else known_owner
    tags = match_tags(job, evidence, context) | {"Match": token, "Player1": players[0], "Player2": players[1]}
    names: dict[int, str] = {}
    rules, name_of = rules_of(job, evidence, context), _namer(job, evidence, context, names)
    stated = tags["Format"] if tags["Format"] != "?" else tags.get("MTGO_FormatCode")
    drafted = _drafted(job, evidence, tags, context)
    if drafted:
        known_owner = drafted.seat if known_owner is None else known_owner
        owner = known_owner
        tags[DRAFT] = pseudonyms.token(drafted.draft.id) if pseudonyms else drafted.draft.id
        if card_set := tags.get(SET) or set_name(drafted.draft):
            tags[SET] = card_set
        guessed = Guess(None if stated else LIMITED)
    else:
        guessed = guess(evidence, rules, stated, name_of, context)
    archetypes = guessed.archetypes
    if pseudonyms:  # the user's mappings may call a deck after its owner
        archetypes = tuple(nameless(name or "", real) or None for name in archetypes)
    rules = context.mappings.format(guessed.format) or rules
    background = background_of(job, evidence, context, rules, name_of, owner, drafted)
    setting = MatchSetup(
        players, rule_reasons(context.mappings.causes), context.cards, background, rules, name_of, options.public
    )
    unmapped = [fact.says.text for fact in evidence.facts if fact.verb == "unmapped"]
    fingerprint = _fingerprint(scripts, players, token)
    conversion = Conversion(token, players, [], list(evidence.warnings), unmapped, owner is not None, fingerprint)
    if options.public:
        tags[PUBLIC] = "yes"
    if job.is_imported and (options.player or "").casefold() not in map(str.casefold, real):
        tags[IMPORTED] = "yes"
    if evidence.sightings:
        conversion.names = names
    for place, script in enumerate(scripts):
        sighting = evidence.sightings.get(script.game_id)
        if options.estimates:
            script.corrected_life = corrections.of_game(job.corrected_life, script.number, players)
        if sighting and script.winner == NOBODY and sighting.winning_seat is not None:
            script.winner = sighting.winning_seat
        if evidence.disputed.get(place) == "winner":
            script.winner, script.how, script.left_after, script.disputed = NOBODY, None, -1, True
        telling = write_game(script, setting, sighting or ClientRecord(), (beginnings or {}).get(place))
        seen = sighting and (sighting.views or sighting.deck)
        viewer = sighting.viewer if sighting and seen and sighting.viewer is not None else owner
        own = _game_tags(script, scripts, job, evidence, context) | {"Perspective": players[viewer or 0]}
        if known_owner is None and not (sighting and seen and sighting.viewer is not None):
            own[OWNER] = "unknown" if viewer is None else "guessed"
        game = GameText(tags | own | telling.tags, telling.body)
        game.mark("date", evidence.date_estimated)
        game.mark("draft", drafted is not None)
        corrected = corrections.of_game(job.corrected_life, script.number, players)
        conversion.warnings += corrections.note_corrections(
            game, corrected, corrections.FORCED in telling.contradictions
        )
        game.set_decks(
            guessed.format or tags["Format"], bool(guessed.format), dict(zip(players, archetypes, strict=True))
        )
        if place in evidence.disputed:
            game.tags[DISPUTED] = evidence.disputed[place]
        conversion.games.append(game)
        conversion.owner_known |= viewer is not None
        conversion.contradictions.update(telling.contradictions)
        conversion.unnamed |= telling.unnamed
        if script.overruled:
            conversion.warnings.append(
                f"in game {script.number} a bot names another winner than MTGO, whose word stands"
            )
    conversion.warnings += corrections.unknown_games(job.corrected_life, conversion.games)
    if owner is not None and not options.public and not pseudonyms:
        _name_deck(conversion.games, job, evidence, setting, owner, drafted)
    official = [seat for seat, name in enumerate(real) if job.past and name in job.past.winners]
    winner = official[0] if len(official) == 1 else match_winner(scripts)
    if winner != NOBODY and "winner" not in evidence.disputed.values():
        conversion.games[-1].tags["LOG_MatchResult"] = ("1-0", "0-1")[winner]
    add_organizers_word(conversion, job, evidence, anonymous=bool(pseudonyms))
    return conversion


def _drafted(job: Job, evidence: Evidence, tags: dict[str, str], context: Context) -> Drafted | None:
    """The link is an estimate, and the pool would show through the guesses of a public replay."""
    options = context.options
    if not job.drafts or options.public or not options.estimates:
        return None
    if options.format and not is_limited_name(options.format):
        return None
    return draft_of_match(job, evidence, tags.get("MTGO_FormatCode"), context.cards)


def add_organizers_word(conversion: Conversion, job: Job, evidence: Evidence, anonymous: bool) -> None:
    """The round and the decks' names, which outrank whatever was guessed or stored."""
    told = [job.entrants.get(name.casefold(), Entrant()).deck for name in evidence.players]
    if anonymous:
        people = [*evidence.players, *(name for each in job.entrants.values() for name in (each.shown, each.real))]
        told = [nameless(deck, people) for deck in told]
    names = {player: name for player, name in zip(conversion.players, told, strict=True) if name}
    for game in conversion.games:
        if job.round:
            game.tags["Round"] = clean(job.round)
        if names:
            game.set_decks(game.tags["Format"], game.is_estimated("format"), game.archetypes | names)
            game.mark("archetype", any(name and player not in names for player, name in game.archetypes.items()))


def _name_deck(
    games: list[GameText], job: Job, evidence: Evidence, setting: MatchSetup, owner: int, drafted: Drafted | None
) -> None:
    name, estimated = evidence.client.occasion.deck_name if evidence.client else None, False
    listed = next((sighting.deck for sighting in evidence.sightings.values() if sighting.deck), None)
    if not name and listed:
        name = name_by_list(job.groupings, listed, setting.name_of)
    if not name and drafted and drafted.seat == owner:
        day = moment_of(drafted.draft.start)
        name = f"{set_name(drafted.draft)} draft".strip() + (f" of {day:%Y-%m-%d}" if day else "")
        estimated = True
    if not name and job.groupings and setting.background.estimates:

        def whole_name(catalog: int) -> str | None:
            return (found := setting.name_of(catalog)) and setting.cards.named(found)[0].name

        plays = (f.card for f in evidence.facts if f.verb in ("play", "cast") and f.player == owner and f.card)
        shown = {setting.cards.named(card.name)[0].name for card in plays}
        saved = saved_deck(job.groupings, shown, games[0].tags.get("MTGO_FormatCode"), whole_name)
        name = saved.name if saved else None
        estimated = True
    for game in games:
        if name and game.tags["Perspective"] == setting.players[owner]:
            game.name_deck(name, estimated)


def _fingerprint(scripts: list[LoggedGame], players: tuple[str, str], token: str) -> str:
    """From what text and a game log both have, however each spells it."""
    facts = [fact for script in scripts for fact in script.facts]
    story = [players[f.player] + f.card.name for f in facts if f.card and f.verb in ("play", "cast")]
    if len(story) < _ENOUGH_PLAYS:
        story += [f"{players[f.player]} {f.verb} {f.says.count}" for f in facts if f.verb in ("roll", "keep", "turn")]
    text = "\n".join([*sorted(players), *story]) if story else token
    return hashlib.sha1(text.encode("utf-8", "replace"), usedforsecurity=False).hexdigest()[:15]


def _owner(job: Job, evidence: Evidence, asked: str | None) -> int | None:
    names = [name.casefold() for name in evidence.players]
    past = job.past
    opponents = past.opponents if past else ()
    by_history = next((name for name in evidence.players if name not in opponents), None) if opponents else None
    by_account = next((name for name in evidence.players if account_of(name) in job.accounts), None)
    for name in (asked, evidence.client and evidence.client.owner, by_account, by_history, job.owner):
        if name and name.casefold() in names:
            return names.index(name.casefold())
    return None


def _game_tags(
    script: LoggedGame, scripts: list[LoggedGame], job: Job, evidence: Evidence, context: Context
) -> dict[str, str]:
    times = [time for time, _ in evidence.records[: script.first_record + 1]] if script is not scripts[0] else []
    stepped_back = times != sorted(times) and any(later < earlier - HOUR // 2 for earlier, later in pairwise(times))
    tags = date_tags(script.start, evidence, context.zone, stepped_back) | {"Game": str(script.number)}
    ids = job.past.game_ids if job.past else ()
    game_id = script.game_id or (ids[script.number - 1] if script.number <= len(ids) else 0)
    return tags | ({"MTGO_GameId": str(game_id)} if game_id and not context.options.anonymize else {})


def _namer(job: Job, evidence: Evidence, context: Context, given: dict[int, str]) -> Callable[[int], str | None]:
    """The log's own links come first: they name tokens and second faces too. Any other name goes into `given`."""
    records = evidence.records if evidence.sightings else []
    linked = {int(texture) >> 1: name for _, text in records for name, texture, _ in CARD_LINK.findall(text)}

    @cache
    def name_of(catalog: int) -> str | None:
        if catalog <= 0:
            return None
        if own := clean(ungarbled(linked.get(catalog, ""))):
            return own
        if name := context.cards.name_of(catalog) or job.linked_names.get(catalog):
            given[catalog] = name
        return name

    return name_of
