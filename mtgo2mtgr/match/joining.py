"""Joins the client log's games with the game log's narration of the same match."""

import itertools
from dataclasses import dataclass, field
from difflib import Match, SequenceMatcher
from typing import NamedTuple

from ..game.games import ClientRecord
from ..game.splitting import split_games
from ..inputs.sources import Source
from ..mapping.facts import ENDINGS, NOBODY, Fact, Meaning, Verb
from ..mapping.sentences import SentenceReader, plain
from ..mapping.view_reader import ViewReader, Views
from ..mapping.views import with_seats_swapped
from ..readers.frames import ClientGame, ClientMatch
from ..readers.records import DAY, HOUR, SECOND, Record
from ..settings.context import Context
from .copies import OPENING
from .decks import sideboarded
from .evidence import Evidence
from .restarts import joined_parts

_NO_PLAY = frozenset({"join", "ignored", "unmapped", *ENDINGS})
_SAME_MOMENT = 2 * SECOND  # by which one computer's two logs may differ
_NEAR_A_SEAM = 3  # sentences, which may come before the first state after a restart


@dataclass(slots=True)
class _Stretch:
    """One game: the game log's records of it, and the client log's copy."""

    records: list[Record]
    game: ClientGame | None = None
    match: ClientMatch | None = None
    shift: int = 0
    """From the client log's times to the match's."""
    before: int = 0
    after: int = 0
    """The client log's narration stands for `records[before:after]`."""
    missed: dict[int, list[Record]] = field(default_factory=dict)
    """What only the game log has, by the client log's record that it stands before."""


class _Extent(NamedTuple):
    """How much of a game some records reach."""

    has_roll: bool
    has_opening: bool
    has_ending: bool

    @classmethod
    def of(cls, records: list[Record], reader: SentenceReader) -> "_Extent":
        verbs = {fact.verb for fact in reader.read(records)}
        return cls("roll" in verbs, not OPENING.isdisjoint(verbs), not verbs.isdisjoint(ENDINGS))


def join_client_logs(evidence: Evidence, clients: list[tuple[ClientMatch, Source]], context: Context) -> None:
    chosen: dict[int, tuple[ClientGame, ClientMatch, Source]] = {}
    clients = joined_parts(clients, states=not context.options.narration_only)
    wanted = (context.options.player or "").casefold()

    def worth(game: ClientGame, match: ClientMatch, source: Source) -> tuple[int, ...]:
        return len(game.records), (match.owner or "").casefold() == wanted, len(game.moments), source.dated

    for match, source in clients:
        for game in match.games.values():
            if (game.records or game.moments) and (
                game.id not in chosen or worth(game, match, source) > worth(*chosen[game.id])
            ):
                chosen[game.id] = game, match, source
    main = evidence.client = max(
        (match for _, match, _ in chosen.values()), key=lambda m: len(m.games), default=clients[0][0]
    )
    evidence.warnings += dict.fromkeys(main.warnings)
    stretches = _stretches(evidence, context)
    logged, given = bool(stretches), None
    for _, (game, match, source) in sorted(chosen.items()):
        stretch = _place(game, stretches, source, logged, SentenceReader(context.mappings, evidence.players))
        if stretch:
            stretch.game, stretch.match = game, match
            given = (
                (source.start - stretch.shift + DAY // 2) // DAY * DAY
                if source.dated and logged and context.options.date
                else given
            )
            if match.occasion.utc_offset is not None:
                evidence.utc_offset = match.occasion.utc_offset + _clocks_apart(stretch.shift)
            evidence.date_estimated |= not logged and not source.dated and source.start > 0
    evidence.records = []
    for stretch in stretches:
        _lay_out(evidence, stretch, given or 0, context)


def _clocks_apart(shift: int) -> int:
    """In minutes. The game log may be the opponent's, from another zone."""
    return 15 * round(_within_a_day(shift) / (HOUR // 4))


def _within_a_day(shift: int) -> int:
    """Without its whole days, which a client log does not know."""
    return (shift + DAY // 2) % DAY - DAY // 2


def _stretches(evidence: Evidence, context: Context) -> list[_Stretch]:
    scripts = split_games(SentenceReader(context.mappings, evidence.players).read(evidence.records))
    starts = [0, *(script.first_record for script in scripts[1:]), len(evidence.records)] if scripts else []
    return [_Stretch(evidence.records[start:stop]) for start, stop in itertools.pairwise(starts)]


def _start(game: ClientGame) -> int:
    return game.records[0][0] if game.records else game.moments[0].ticks


def _place(
    game: ClientGame, stretches: list[_Stretch], source: Source, logged: bool, reader: SentenceReader
) -> _Stretch | None:
    """The game log's game that this one is, or a new one among them. None if the game log's is better."""
    texts = [plain(text) for _, text in game.records]
    taken = max((at for at, stretch in enumerate(stretches) if stretch.game), default=-1)
    best: tuple[tuple[bool, int, int], _Stretch] | None = None
    for stretch in stretches[taken + 1 :] if texts else ():
        matcher = SequenceMatcher(None, [plain(text) for _, text in stretch.records], texts, autojunk=len(texts) > 2000)
        blocks = matcher.get_matching_blocks()[:-1]
        common = sum(block.size for block in blocks)
        if not blocks:
            continue
        longest = max(blocks, key=lambda block: block.size)
        shift = stretch.records[longest.a][0] // SECOND * SECOND - game.records[longest.b][0]
        is_on_one_clock = abs(_within_a_day(shift)) <= _SAME_MOMENT
        if common * 5 < 4 * min(len(texts), len(stretch.records)) and not is_on_one_clock:
            continue
        rank = is_on_one_clock, common, -abs(_within_a_day(shift))
        if best is None or rank > best[0]:
            best = rank, _laid_over(stretch.records, game, blocks, shift)
            index = stretches.index(stretch)
    if best:
        stretches[index] = best[1]
        return best[1]
    if logged and not texts:
        return None
    if logged:
        return _place_by_time(game, stretches, taken + 1, reader)
    stretches.append(_Stretch([], shift=source.start))
    return stretches[-1]


def _laid_over(records: list[Record], game: ClientGame, blocks: list[Match], shift: int) -> _Stretch:
    """`blocks` are the runs of sentences that the game log's records and the client's game have in common."""
    first = blocks[0]
    last = blocks[-1]
    longest = max(blocks, key=lambda block: block.size)
    stretch = _Stretch(records, shift=shift, before=max(longest.a - longest.b, 0), after=last.a + last.size)
    if not game.seams:
        return stretch
    for block, later in itertools.pairwise(blocks):
        if later.a - block.a - block.size > later.b - block.b - block.size:
            stretch.missed[later.b] = records[block.a + block.size : later.a]
    if stretch.missed:
        stretch.before = max(first.a - first.b, 0)
    # The game log may itself start or stop while the client was not running.
    seams = {game.moments[at].position for at in game.seams}
    if first.a and first.b and min(abs(seam - first.b) for seam in seams) <= _NEAR_A_SEAM:
        stretch.missed[first.b] = records[: first.a]
        stretch.before = 0
    if last.b + last.size < len(game.records) and stretch.after < len(records):
        stretch.missed[last.b + last.size] = records[stretch.after :]
        stretch.after = len(records)
    return stretch


def _place_by_time(game: ClientGame, stretches: list[_Stretch], first_free: int, reader: SentenceReader) -> _Stretch:
    """For a game of which the game log has no sentence: a part of a game that it has, or a game of its own."""
    last = next(stretch.records[-1][0] for stretch in reversed(stretches) if stretch.records)
    shift = (last - _start(game) + DAY // 2) // DAY * DAY
    own = _Extent.of(game.records, reader)
    extents = [_Extent.of(stretch.records, reader) for stretch in stretches]
    place = len(stretches)
    if not extents[0].has_roll:  # otherwise the game log has the start of the match, and was cut short
        later = (at for at in range(first_free, place) if stretches[at].records[0][0] > _start(game) + shift)
        place = first_free if own.has_roll else next(later, place)
    if place > first_free and not extents[place - 1].has_ending and not own.has_opening:
        stretch = stretches[place - 1]
        stretch.before = stretch.after = len(stretch.records)
    elif place < len(stretches) and not own.has_ending and not extents[place].has_opening:
        stretch = stretches[place]
    else:
        stretches.insert(place, stretch := _Stretch([]))
    stretch.shift = shift
    return stretch


def _lay_out(evidence: Evidence, stretch: _Stretch, days: int, context: Context) -> None:
    """`days` moves every time, where --date overrules the game log."""
    game, records = stretch.game, [(time + days, text) for time, text in stretch.records]
    if game is None or stretch.match is None:
        evidence.records += records
        return
    _fill_gaps(game, stretch, SentenceReader(context.mappings, evidence.players))
    shift, first = stretch.shift + days, len(evidence.records)
    evidence.records += records[: stretch.before]
    offset = len(evidence.records)
    evidence.records += [(time + shift, text) for time, text in game.records] + records[stretch.after :]
    start = evidence.records[first][0] if len(evidence.records) > first else _start(game) + shift
    evidence.inserted.append(Fact(Verb.GAME, Meaning(Verb.GAME, x=game.id), start, NOBODY, first))
    if context.options.chat and not context.options.anonymize:
        for position, time, speaker, text in game.chat:
            says = Meaning(Verb.CHAT, how=stretch.match.logins.get(speaker, "?"), text=text)
            evidence.inserted.append(Fact(Verb.CHAT, says, time + shift, NOBODY, offset + position))
    if not context.options.narration_only:
        sighting = evidence.sightings[game.id] = _sighting(game, stretch.match, evidence, context)
        for view in sighting.views:
            view.position += offset
            view.time += shift
        sighting.gaps = [position + offset for position in sorted(game.gaps)]


def _fill_gaps(game: ClientGame, stretch: _Stretch, reader: SentenceReader) -> None:
    """Puts in what was played while the client was not running."""
    for position, records in sorted(stretch.missed.items(), reverse=True):
        seam = min(game.seams, key=lambda at: abs(game.moments[at].position - position))
        game.gaps = [later + len(records) for later in game.gaps]
        game.records[position:position] = [(time - stretch.shift, text) for time, text in records]
        for at, moment in enumerate(game.moments):
            if moment.position > position or (moment.position == position and at >= seam):
                moment.position += len(records)
        game.chat = [(line[0] + len(records), *line[1:]) if line[0] > position else line for line in game.chat]
        if any(fact.verb not in _NO_PLAY for fact in reader.read(records)):
            game.gaps.append(position + len(records))
    stretch.missed = {}


def _sighting(game: ClientGame, match: ClientMatch, evidence: Evidence, context: Context) -> ClientRecord:
    seen = ViewReader(context.mappings).read(game)
    seats = seen.seats or _seats_by_turn(seen, game, evidence, context)
    swapped = tuple(seats) == evidence.players[::-1]

    def seat(number: int | None) -> int | None:
        return None if number not in (0, 1) or number is None else number ^ swapped

    views = [with_seats_swapped(view) for view in seen.views] if swapped else seen.views
    holders = {thing.owner for view in views[:20] for thing in view.things.values() if thing.zone == "hand"}
    viewer = seat(seen.viewer)
    if viewer is None:
        viewer = evidence.players.index(match.owner) if match.owner in evidence.players else min(holders, default=None)
    if not all(view.exact for view in views) or not views or game.trouble:
        fallback = "its snapshots" if any(not view.exact for view in views) else "its narration"
        evidence.warnings.append(
            f"{game.trouble or 'the client log lacks state frames'}; a game falls back to {fallback}"
        )
    deck = sideboarded(game, match.occasion, seat(viewer))
    return ClientRecord(views, viewer, deck, seat(game.first_seat), seat(game.winning_seat))


def _seats_by_turn(seen: Views, game: ClientGame, evidence: Evidence, context: Context) -> tuple[str, ...]:
    """A turn's header gives a name, and the state after it a seat."""
    for fact in SentenceReader(context.mappings, evidence.players).read(game.records):
        view = next((view for view in seen.views if view.position > fact.record), None) if fact.verb == "turn" else None
        if view and view.exact:
            return evidence.players if view.active == fact.player else evidence.players[::-1]
    return evidence.players
