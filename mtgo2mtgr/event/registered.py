"""The decks that the players registered: whose each is, keeping them, and holding the games against them."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

from ..cards.database.lookup import Cards
from ..files import discard, head_of, refuse_foreign, write_atomically
from ..inputs.catalog import Catalog
from ..inputs.event.decklists import Decklist
from ..inputs.event.senders import sender_of
from ..match.replays import DISPUTED
from ..mtgr import statements as s
from ..mtgr.skimming import SkimmedGame
from ..settings.results import Finding

FILE = "decklists.json"
_OURS = re.compile(rb'\{\s*"mtgo2mtgr decklists": 1')


def _whole_names(board: Counter[str], cards: Cards) -> Counter[str]:
    named: Counter[str] = Counter()
    for name, count in board.items():
        named[card.name if (card := cards.find(name)) else name] += count
    return named


def match_decklists(
    catalog: Catalog, players: Collection[str], kept: dict[str, Decklist]
) -> tuple[dict[str, Decklist], list[Finding]]:
    """By player, with a finding for each file that was not used. `kept` counts for those who have sent nothing now."""
    cards, pseudonyms = catalog.context.cards, catalog.context.pseudonyms
    name, file = (pseudonyms.name, pseudonyms.label) if pseudonyms else (str, str)
    sent: defaultdict[str, dict[str, Decklist]] = defaultdict(dict)
    findings = []
    for label, deck in sorted((catalog.decklists or {}).items()):
        player = sender_of(catalog.inner_path(label), players)
        if deck and player:
            sent[player][label] = Decklist(_whole_names(deck.main, cards), _whole_names(deck.side, cards))
        else:
            why = (
                "neither its name nor its folder's is a player's"
                if deck
                else "it is neither a log nor a .dek or text list"
            )
            findings.append(Finding(kind="decklist", message=f"{file(label)} was not used: {why}."))
    senders = {name(player).casefold() for player in sent}
    decks = {player: deck for player, deck in kept.items() if player.casefold() not in senders}
    have_sent = senders | {player.casefold() for player in decks}
    for player, own in sent.items():
        first, *others = own.values()
        if all(deck == first for deck in others):
            decks[name(player)] = first
            findings += _oddities(name(player), first, cards, may_quote=pseudonyms is None)
        else:
            message = f"{' and '.join(map(file, own))} were not used: they are different lists."
            findings.append(Finding(kind="decklist", message=message, ask=((name(player), "which decklist counts"),)))
    lacking = [name(player) for player in sorted(players) if name(player).casefold() not in have_sent]
    if sent and lacking:
        ask = tuple((player, "a decklist") for player in lacking)
        findings.append(Finding(kind="decklist", message=f"Decklists are missing for {', '.join(lacking)}.", ask=ask))
    return decks, findings


def _oddities(player: str, deck: Decklist, cards: Cards, may_quote: bool) -> Iterator[Finding]:
    """Signs that a list was not read as it was meant."""
    if not deck.has_a_usual_size:
        yield Finding(kind="decklist", message=f"{player}'s list has {deck.main.total()} cards in its main deck.")
    if unknown := [name for name in deck.main + deck.side if not cards.find(name)]:
        names = f": {'; '.join(unknown)}" if may_quote else ""
        yield Finding(kind="decklist", message=f"{player}'s list has names that the card data lacks{names}.")


def keep_decklists(folder: Path, decks: dict[str, Decklist]) -> None:
    if decks:
        refuse_foreign(folder / FILE, _OURS)
        lists = {player: {"main": deck.main, "side": deck.side} for player, deck in sorted(decks.items())}
        write_atomically(folder / FILE, json.dumps({"mtgo2mtgr decklists": 1, "players": lists}, indent=1).encode())
    elif _OURS.match(head_of(folder / FILE)):
        discard(folder / FILE)


def kept_decklists(folder: Path) -> dict[str, Decklist]:
    try:
        lists = json.loads((folder / FILE).read_bytes())["players"]
        return {player: Decklist(Counter(deck["main"]), Counter(deck["side"])) for player, deck in lists.items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def unregistered(game: SkimmedGame, decks: dict[str, Decklist], cards: Cards) -> Iterator[tuple[str, str, str]]:
    """Each player and card that their list lacks, with why it may be innocent all the same, if it may."""
    lists = {player.casefold(): deck.main + deck.side for player, deck in decks.items()}
    known, players = game.replayer.known, list(game.replayer.state.players)
    unread: set[str] = set()  # the players who have had a card whose text is not all understood
    robbed: set[str] = set()  # and those who have had a card exiled
    for _, _, skimmed in game.lines():
        play = skimmed.line.statement
        if not isinstance(play, s.Cast | s.Play | s.Move) or not (card := known.get(play.object.id)):
            continue
        player = card.owner.name
        if isinstance(play, s.Move):
            robbed |= {player} if play.zone == "exile" else set()
            continue
        if card.kind != "card" or not card.name or player not in players:
            continue
        printed, opponent = cards.named(card.name)[0], players[player == players[0]]
        own, theirs = lists.get(player.casefold()), lists.get(opponent.casefold())
        if own is not None and card.name not in own and printed.layout != "token":
            within_reach = play.origin != "hand" or opponent in robbed or player in unread
            doubts = {
                "the game is disputed": DISPUTED in game.tags,
                "the card data lacks it": printed.layout == "unknown",
                "the list has a name that is not known": any(not cards.find(name) for name in own),
                "it may be the opponent's": within_reach and (theirs is None or card.name in theirs),
                "it may be a copy, or from outside the game": play.origin != "hand" or player in unread,
            }
            yield player, card.name, next((doubt for doubt, holds in doubts.items() if holds), "")
        if printed.layout == "unknown" or any(face.all_unread() for face in printed.faces):
            unread.add(player)
