"""Tells one game from the best evidence for each part of it, and ends it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from ..cards.lookup import Cards
from ..mapping.facts import NOBODY, Fact
from ..mapping.tables import Format
from ..mapping.views import View
from ..mtgr.values import quote
from .narrated.board import Habits
from .narrated.telling import first_seat, narrate
from .observed.observer import Observer
from .observed.preparing import turns_from_snapshots, usable_views
from .recorder import ESTIMATED
from .splitting import ASIDES, DRAWN, Script
from .table import Table

_FAMILIES = {
    "states": ("costs effects", "mana priority damage library"),
    "snapshots": ("mana costs priority effects", "damage library"),
    "narration": ("mana costs priority effects", "damage library"),
}
_ESTIMATED_VALUES = ("life", "hand", "library", "battlefield", "graveyard")


@dataclass(slots=True)
class Setting:
    """What all of a match's games are told with."""

    players: tuple[str, str]
    causes: dict[str, str]
    cards: Cards
    habits: Habits
    rules: Format
    name_of: Callable[[int], str | None]
    chat: bool = False
    public: bool = False


@dataclass(slots=True)
class Sighting:
    """What the client log adds to a game's narration."""

    views: list[View]
    viewer: int | None = None
    deck: tuple[list[int], list[int]] | None = None
    first_seat: int | None = None
    winning_seat: int | None = None


@dataclass(slots=True)
class Telling:
    body: str
    tags: dict[str, str]
    contradictions: Counter[str] = field(default_factory=Counter)
    unnamed: set[int] = field(default_factory=set)
    """Catalog ids that nothing could name."""


def tell_game(script: Script, setting: Setting, sighting: Sighting | None) -> Telling:
    def empty_table() -> Table:
        table = Table(setting.players, setting.causes, script.start, setting.cards)
        table.chat = setting.chat
        return table

    views = usable_views(sighting.views, script, (sighting.viewer or 0) if setting.public else None) if sighting else []
    loser = 1 - script.winner if script.winner in (0, 1) else None
    by_damage = loser is not None and (script.how is None or (script.how.verb == "lose" and not script.how.says.cause))
    telling = Telling("", {})
    before, during, after = _parts(script, views)

    def observed_table() -> Table:
        table = empty_table()
        if before:
            table, telling.contradictions = narrate(empty_table, before, setting.habits, setting.rules, script.late)
        first = (
            sighting.first_seat if sighting and sighting.first_seat in (0, 1) else first_seat(script.facts or during)
        )
        observer = Observer(table, setting.name_of, views, first or 0)
        observer.run(during, late=bool(before) or _is_late(views[0], script))
        telling.unnamed = observer.scene.unnamed - {0}
        return table

    if views and all(fact.verb in ASIDES for fact in after):
        table = observed_table()
        for fact in after:
            table.aside(fact)
        after = []
    else:
        start = observed_table if views else empty_table
        table, contradictions = narrate(start, after, setting.habits, setting.rules, script.late, loser, by_damage)
        telling.contradictions.update(contradictions)
    narrated = bool(before or after or not views)
    _end(table, script, telling.tags, loser, narrated and setting.habits.estimates)
    table.lines[:0] = _deck(setting, sighting, telling)
    telling.body = table.text()
    _describe_evidence(telling, views, len(before) + len(after), during, setting.habits.estimates, script.late)
    return telling


def _is_late(view: View, script: Script) -> bool:
    if view.exact:
        return view.step != "pregame"
    dealt = any(fact.verb in ("keep", "turn") and fact.record < view.position for fact in script.facts)
    return dealt or any(thing.zone not in ("hand", "command") for thing in view.things.values())


def _parts(script: Script, views: list[View]) -> tuple[list[Fact], list[Fact], list[Fact]]:
    """The facts before the views, among them and after them. May drop views from the end."""
    facts = script.facts
    if not views:
        return [], [], facts
    if not facts:
        return [], turns_from_snapshots(views), []
    if any(fact.verb not in ASIDES and fact.record >= views[-1].position for fact in facts):
        # Narration can take over only where nothing is half-done.
        while views and any(t.zone == "stack" or t.attacks is not None for t in views[-1].things.values()):
            views.pop()
        if not any(fact.verb == "turn" and views and fact.record < views[-1].position for fact in facts):
            views.clear()
    if not views:
        return [], [], facts
    start = views[0].position if _is_late(views[0], script) else 0
    before = [fact for fact in facts if fact.record < start]
    if not any(fact.verb == "turn" for fact in before):
        before = []
    during = [fact for fact in facts if start <= fact.record < views[-1].position]
    return before, during, [fact for fact in facts if fact.record >= views[-1].position]


def _end(table: Table, script: Script, tags: dict[str, str], loser: int | None, estimated: bool) -> None:
    if script.endings:
        table.set_time(script.endings[0].time)
    how = script.how
    tags["Result"] = {0: "1-0", 1: "0-1", DRAWN: "1/2-1/2", NOBODY: "*"}[script.winner]
    if script.winner == NOBODY:
        for fact in script.afterwards:  # nothing may follow a last `incomplete`
            table.aside(fact)
        table.note('incomplete "the log ends before the game does"')
        return
    if loser is None:
        dead = all(seat.life <= 0 for seat in table.seats)
        table.note(f"game-draw by {table.causes['state-based-action'] + ESTIMATED * estimated if dead else '?'}")
    elif how and how.verb == "concede":
        table.note(f"{table.seats[loser].quoted} concede")
        tags["Termination"] = "concession"
    else:
        player = table.seats[loser]
        by = table.causes[how.says.cause] if how and how.says.cause else "?"
        if by == "source:clock":
            tags["Termination"] = "time forfeit"
        elif by == "?" and (player.life <= 0 or player.poison >= 10):
            by = table.causes["state-based-action"] + ESTIMATED * (estimated and player.poison < 10)
            tags |= {"Termination": "life total"} if player.life <= 0 else {}
        table.note(f"{player.quoted} lose by {by}")
    for fact in script.afterwards:
        table.aside(fact)


def _deck(setting: Setting, sighting: Sighting | None, telling: Telling) -> list[str]:
    if not sighting or not sighting.deck or sighting.viewer is None or setting.public:
        return []
    lines = [f"0:00 deck {quote(setting.players[sighting.viewer])}"]
    for board, catalogs in zip(("main", "side"), sighting.deck, strict=True):
        named: Counter[str] = Counter()
        unnamed: Counter[int] = Counter()
        for catalog in catalogs:
            if name := setting.name_of(catalog):
                named[setting.cards.named(name)[0].name] += 1
            else:
                unnamed[catalog] += 1
        lines += [f"0:00   {board} {count} {quote(name)}" for name, count in sorted(named.items())]
        lines += [f"0:00   {board} {count} ? src mtgo:{catalog}" for catalog, count in sorted(unnamed.items())]
        telling.unnamed.update(unnamed)
    return lines


def _describe_evidence(
    telling: Telling, views: list[View], narrated: int, observed: list[Fact], estimates: bool, late: bool
) -> None:
    tags = telling.tags
    evidence = (
        "narration"
        if not views or narrated > len(observed)
        else "states"
        if all(v.exact for v in views)
        else "snapshots"
    )
    tags["LOG_Evidence"] = evidence
    tags["Omits"], tags["Partial"] = _FAMILIES["states" if any(view.exact for view in views) else evidence]
    if views and narrated:
        tags["LOG_ObservedTurns"] = str(sum(fact.verb == "turn" for fact in observed))
    if views and not narrated:
        tags |= {"LOG_Estimated": "turns"} if ESTIMATED + "\n" in telling.body else {}
    elif not estimates or late:
        tags["LOG_Unknown"] = "life library"
    if estimates and (narrated or not views):
        tags["LOG_Estimated"] = " ".join(
            value for value in _ESTIMATED_VALUES if value not in tags.get("LOG_Unknown", "")
        )
