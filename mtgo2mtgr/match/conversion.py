"""Converts one match."""

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..decks.anonymous_names import nameless
from ..decks.limited import LIMITED, is_limited_name
from ..errors import SkippedError
from ..game.boundaries import split_games
from ..game.games import ClientRecord, MatchSetup, WrittenGame, write_game
from ..game.logged_game import LoggedGame
from ..game.output.reasons import rule_reasons
from ..game.winners import match_winner
from ..inputs.jobs import Job
from ..mapping.facts import NOBODY, PLAYING, Verb, with_verb
from ..mapping.tables import Format
from ..mtgr.own_tags import DISPUTED, DRAFT, FORMAT_CODE, IMPORTED, MATCH_RESULT, OWNER, PUBLIC, SET
from ..mtgr.quick import GameText
from ..settings.context import Context
from . import corrections
from .archetypes import Guess, guess
from .background import background_of
from .card_names import CardNames
from .decks import saved_deck, stated_deck_name
from .drafted import Drafted, deck_name_of, draft_of_match, set_name
from .evidence import Evidence
from .fingerprint import fingerprint_of
from .organizer import add_organizers_word
from .owner import Owner, owner_of
from .privacy import mask_unmapped
from .tags import game_tags, match_tags, rules_of

if TYPE_CHECKING:
    from ..game.partial_replay import PartialReplay

_RESULTS = ("1-0", "0-1")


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
    job: Job, evidence: Evidence, context: Context, partials: "dict[int, PartialReplay] | None" = None
) -> Conversion:
    """Raises Error, or SkippedError for a log that holds no game of two players.

    `partials` are exact replays that were cut short, by the place of their game in the match.
    """
    if context.pseudonyms or context.options.public:
        mask_unmapped(evidence, context)
    games = split_games(evidence.facts)
    if not games:
        raise SkippedError("the log stops before a game begins")
    return _Converter(job, evidence, context, games).convert(partials or {})


class _Converter:
    """Works out what holds for a whole match, and then writes its games."""

    def __init__(self, job: Job, evidence: Evidence, context: Context, games: list[LoggedGame]) -> None:
        self.job = job
        self.evidence = evidence
        self.context = context
        self.options = context.options
        self.games = games
        self.names = CardNames(job, evidence, context.cards)
        self.players = (self._shown_name(evidence.players[0]), self._shown_name(evidence.players[1]))
        self.tags = match_tags(job, evidence, context)
        self.drafted = self._find_draft()
        self.owner = owner_of(job, evidence, self.options.player)
        if self.drafted and not self.owner.is_certain:
            self.owner = Owner(self.drafted.seat, is_certain=True)
        self._add_match_tags()
        rules = rules_of(job, evidence, context)
        self.guessed = self._guess(rules)
        self.setup = self._setup(context.mappings.format(self.guessed.format) or rules)

    def _shown_name(self, name: str) -> str:
        pseudonyms = self.context.pseudonyms
        return pseudonyms.name(name) if pseudonyms else name

    def _shown_token(self, token: str) -> str:
        pseudonyms = self.context.pseudonyms
        return pseudonyms.token(token) if pseudonyms else token

    def _find_draft(self) -> Drafted | None:
        """The link is an estimate, and the pool would show through the guesses of a public replay."""
        options = self.options
        if not self.job.drafts or options.public or not options.estimates:
            return None
        if options.format and not is_limited_name(options.format):
            return None
        return draft_of_match(self.job, self.evidence, self.tags.get(FORMAT_CODE), self.context.cards)

    def _add_match_tags(self) -> None:
        tags = self.tags
        tags["Match"] = self._shown_token(self.job.token)
        tags["Player1"], tags["Player2"] = self.players
        if self.drafted:
            tags[DRAFT] = self._shown_token(self.drafted.draft.id)
            if card_set := tags.get(SET) or set_name(self.drafted.draft):
                tags[SET] = card_set
        if self.options.public:
            tags[PUBLIC] = "yes"
        is_the_users = (self.options.player or "").casefold() in map(str.casefold, self.evidence.players)
        if self.job.is_imported and not is_the_users:
            tags[IMPORTED] = "yes"

    def _guess(self, rules: Format) -> Guess:
        stated = self.tags["Format"] if self.tags["Format"] != "?" else self.tags.get(FORMAT_CODE)
        if self.drafted:
            return Guess(None if stated else LIMITED)
        guessed = guess(self.evidence, rules, stated, self.names.name_of, self.context)
        if not self.context.pseudonyms:
            return guessed
        # The user's mappings may call a deck after its owner.
        archetypes = (nameless(name or "", self.evidence.players) or None for name in guessed.archetypes)
        return Guess(guessed.format, tuple(archetypes))

    def _setup(self, rules: Format) -> MatchSetup:
        context = self.context
        background = background_of(self.job, self.evidence, context, rules, self.names, self.owner.seat, self.drafted)
        causes = rule_reasons(context.mappings.causes)
        return MatchSetup(
            self.players, causes, context.cards, background, rules, self.names.name_of, self.options.public
        )

    def convert(self, partials: "dict[int, PartialReplay]") -> Conversion:
        job = self.job
        evidence = self.evidence
        token = self.tags["Match"]
        done = Conversion(
            token=token,
            players=self.players,
            games=[],
            warnings=list(evidence.warnings),
            unmapped=[fact.says.text for fact in with_verb(evidence.facts, Verb.UNMAPPED)],
            owner_known=self.owner.seat is not None,
            fingerprint=fingerprint_of(self.games, self.players, token),
            names=self.names.from_elsewhere if evidence.client_records else {},
        )
        for place in range(len(self.games)):
            self._add_game(done, place, partials.get(place))
        done.warnings += corrections.unknown_games(job.corrected_life, done.games)
        self._name_the_deck(done.games)
        if (winner := self._winner()) != NOBODY:
            done.games[-1].tags[MATCH_RESULT] = _RESULTS[winner]
        add_organizers_word(done.games, self.players, job, evidence, anonymous=bool(self.context.pseudonyms))
        return done

    def _add_game(self, done: Conversion, place: int, partial: "PartialReplay | None") -> None:
        game = self.games[place]
        client = self.evidence.client_records.get(game.game_id) or ClientRecord()
        dispute = self.evidence.disputed.get(place)
        corrected = corrections.of_game(self.job.corrected_life, game.number, self.players)
        if self.options.estimates:
            game.corrected_life = corrected
        if game.winner == NOBODY and client.winning_seat is not None:
            game.winner = client.winning_seat
        if dispute == "winner":
            game.dispute_the_winner()
        written = write_game(game, self.setup, client, partial)
        viewer = client.viewer if client.views or client.deck else None
        text = self._tagged(game, written, viewer)
        if dispute:
            text.tags[DISPUTED] = dispute
        done.games.append(text)
        done.owner_known |= viewer is not None
        done.contradictions.update(written.contradictions)
        done.unnamed |= written.unnamed
        done.warnings += corrections.note_corrections(text, corrected, corrections.FORCED in written.contradictions)
        if game.overruled:
            done.warnings.append(f"in game {game.number} a bot names another winner than MTGO, whose word stands")

    def _tagged(self, game: LoggedGame, written: WrittenGame, viewer: int | None) -> GameText:
        """`viewer` is the seat whose client log shows the game."""
        tags = self.tags | game_tags(game, game is self.games[0], self.job, self.evidence, self.context)
        if viewer is None:
            viewer = self.owner.seat
            if not self.owner.is_certain:
                tags[OWNER] = "unknown" if viewer is None else "guessed"
        tags["Perspective"] = self.players[viewer or 0]
        text = GameText(tags | written.tags, written.body)
        text.mark("date", self.evidence.date_estimated)
        text.mark("draft", self.drafted is not None)
        archetypes = dict(zip(self.players, self.guessed.archetypes, strict=True))
        text.set_decks(self.guessed.format or tags["Format"], bool(self.guessed.format), archetypes)
        return text

    def _name_the_deck(self, games: list[GameText]) -> None:
        seat = self.owner.seat
        if seat is None or self.options.public or self.context.pseudonyms:
            return
        stated = stated_deck_name(self.job, self.evidence, self.names)
        name = stated or self._likely_deck_name(seat)
        for game in games:
            if name and game.tags["Perspective"] == self.players[seat]:
                game.name_deck(name, estimated=not stated)

    def _likely_deck_name(self, seat: int) -> str | None:
        if self.drafted and self.drafted.seat == seat:
            return deck_name_of(self.drafted.draft)
        if not self.job.groupings or not self.options.estimates:
            return None
        plays = (fact for fact in self.evidence.facts if fact.verb in PLAYING and fact.player == seat)
        shown = {self.context.cards.named(fact.card.name)[0].name for fact in plays if fact.card}
        saved = saved_deck(self.job.groupings, shown, self.tags.get(FORMAT_CODE), self.names.whole_name_of)
        return saved.name if saved else None

    def _winner(self) -> int:
        """MTGO's history outranks the log."""
        if "winner" in self.evidence.disputed.values():
            return NOBODY
        winners = self.job.past.winners if self.job.past else ()
        official = [seat for seat, name in enumerate(self.evidence.players) if name in winners]
        return official[0] if len(official) == 1 else match_winner(self.games)
