"""The decks that the players registered: whose each is, and how an archive keeps them."""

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
    context = catalog.context
    name = context.pseudonyms.name if context.pseudonyms else str
    sent, findings = _by_sender(catalog, players)
    senders = {name(player).casefold() for player in sent}
    decks = {player: deck for player, deck in kept.items() if player.casefold() not in senders}
    have_sent = senders | set(map(str.casefold, decks))
    for player, own in sent.items():
        first, *others = own.values()
        if all(deck == first for deck in others):
            decks[name(player)] = first
            findings += _oddities(name(player), first, context.cards, may_quote=context.pseudonyms is None)
        else:
            message = f"{' and '.join(map(context.shown_label, own))} were not used: they are different lists."
            findings.append(Finding(kind="decklist", message=message, ask=((name(player), "which decklist counts"),)))
    lacking = [player for player in map(name, sorted(players)) if player.casefold() not in have_sent]
    if sent and lacking:
        ask = tuple((player, "a decklist") for player in lacking)
        findings.append(Finding(kind="decklist", message=f"Decklists are missing for {', '.join(lacking)}.", ask=ask))
    return decks, findings


def _by_sender(catalog: Catalog, players: Collection[str]) -> tuple[dict[str, dict[str, Decklist]], list[Finding]]:
    """Each player's lists by their files' labels, and a finding for each file that is no list or nobody's."""
    context = catalog.context
    sent: defaultdict[str, dict[str, Decklist]] = defaultdict(dict)
    findings = []
    for label, deck in sorted((catalog.decklists or {}).items()):
        player = sender_of(catalog.inner_path(label), players)
        if deck and player:
            sent[player][label] = Decklist(
                _whole_names(deck.main, context.cards), _whole_names(deck.side, context.cards)
            )
            continue
        why = "it is neither a log nor a .dek or text list"
        if deck:
            why = "neither its name nor its folder's is a player's"
        findings.append(Finding(kind="decklist", message=f"{context.shown_label(label)} was not used: {why}."))
    return sent, findings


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
