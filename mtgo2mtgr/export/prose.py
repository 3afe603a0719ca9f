"""Says a statement in plain words."""

from ..mtgr import statements as s
from ..mtgr.model import Line
from ..mtgr.state import GameObject
from ..mtgr.values import Choice, Ref, unquote

_PLACES = {
    "battlefield": "the battlefield",
    "graveyard": "the graveyard",
    "stack": "the stack",
    "library": "the library",
}
_ACTS = {
    "tap": "taps", "untap": "untaps", "unattach": "comes off", "reveal": "is revealed", "transform": "transforms",
    "goad": "is goaded", "countered": "is countered", "resolve": "resolves", "untracked": "is lost from sight",
    "cease": "ceases to exist", "attach": "is attached to", "become-copy": "becomes a copy of",
    "control": "comes under the control of", "look": "is looked at by", "end-goad": "is no longer goaded by",
    "mulligan": "takes a mulligan", "keep": "keeps", "concede": "concedes", "lose": "loses the game",
    "win": "wins the game", "shuffle": "shuffles", "add": "adds", "pay": "pays", "lose-mana": "loses",
}  # fmt: skip


class Speaker:
    """`objects` holds every object so far, ended ones too."""

    def __init__(self, objects: dict[int, GameObject]) -> None:
        self.objects = objects

    def name(self, target: Ref | str | int) -> str:
        if isinstance(target, str):
            return target
        obj = self.objects.get(target.id if isinstance(target, Ref) else target)
        if obj and obj.source:
            return f"{label(obj.source)}'s {obj.kind}"
        return label(obj) if obj else "something"

    def say(self, line: Line) -> str | None:
        """None for bookkeeping that a player would not mention."""
        subject = getattr(line.statement, "object", None)
        obj = self.objects.get(subject.id) if subject else None
        text = self._of_object(line.statement, obj) if obj else self._of_game(line.statement)
        cause = line.cause
        if (
            text
            and cause
            and isinstance(cause.value, int)
            and not (obj and obj.id == cause.value)
            and not isinstance(line.statement, s.Damage)
        ):
            text += f" ({'cost of ' * (cause.kind == 'cost')}{self.name(cause.value)})"
        return text

    def _choice(self, choice: Choice) -> str:
        if choice.kind == "x":
            return f"X = {choice.value}"
        return self.name(choice.value) if isinstance(choice.value, Ref) else str(choice.value or "something hidden")

    def _of_object(self, event: s.Statement, obj: GameObject) -> str | None:
        name, who = self.name(obj.id), obj.controller.name
        match event:
            case s.Play():
                return f"{who} plays {name}"
            case s.Cast():
                return f"{who} casts {name}" + f" from {_place(event.origin)}" * (event.origin != "hand")
            case s.Move():
                return _move(event, name, obj.owner.name)
            case s.Act(verb="cease") if obj.kind != "effect":
                return None
            case s.Act() | s.Mark():
                return f"{name} {_ACTS[event.verb]}"
            case s.Relate() | s.RelatePlayer():
                other = self.name(event.other if isinstance(event, s.Relate) else event.player)
                return f"{name} {_ACTS[event.verb]} {other}"
            case s.Target():
                return f"{name} targets {self.name(event.target)}"
            case s.Attack() | s.Block():
                return f"{name} {'attacks' if isinstance(event, s.Attack) else 'blocks'} {self.name(event.target)}"
            case s.Damage():
                return (
                    f"{name} deals {event.amount} damage to {self.name(event.target)}"
                    + ", which is prevented" * event.prevented
                )
            case s.Choose():
                return f"{name}: {self._choice(event.choice)}"
            case s.Counters():
                return f"{name} {_count(event.new - event.old, event.counter + ' counter')}"
            case s.Pt() | s.Types() | s.Cost():
                return (
                    None
                    if event.new in ("?", "none")
                    else f"{name} {'costs' if isinstance(event, s.Cost) else 'is now'} {event.new}"
                )
            case s.Fizzle():
                return f"{name} has no legal target"
            case s.Special():
                return f"{who} takes the {event.action} action for {name}"
        return None

    def _of_game(self, event: s.Statement) -> str | None:
        match event:
            case s.Turn():
                return f"Turn {event.number}: {event.player}"
            case s.Pregame():
                return "Before the game"
            case s.NewAbility() if event.kind != "mana":
                verb = "triggers" if event.kind == "triggered" else "is activated"
                return f"{self.name(event.source)} {verb}" + (f": {event.text}" if event.text else "")
            case s.NewToken():
                return f"{event.owner} gets {event.name or 'a token'}"
            case s.NewCopy() | s.NewAbilityCopy():
                return f"{self.name(event.original)} is copied"
            case s.NewEmblem() | s.NewEffect():
                kind = "emblem" if isinstance(event, s.NewEmblem) else "effect"
                return f"An {kind} begins: {event.text or 'unknown'}"
            case s.Total(verb="life"):
                verb = "gains" if event.new > event.old else "loses"
                return f"{event.player} {verb} {abs(event.new - event.old)} life, to {event.new}"
            case s.Total() | s.PlayerCounters():
                return (
                    f"{event.player} {_count(event.new - event.old, getattr(event, 'counter', 'poison') + ' counter')}"
                )
            case s.Roll():
                return f"{event.player} rolls {event.result}"
            case s.ChooseFirst():
                return f"{event.player} chooses to " + ("play first" if event.first == event.player else "draw first")
            case s.PlayerAct() | s.PlayerEvent() if event.verb in _ACTS:
                return f"{event.player} {_ACTS[event.verb]}"
            case s.Mana():
                return f"{event.player} {_ACTS[event.verb]} {event.mana}"
            case s.PlayerChoose():
                return f"{event.player} chooses {self._choice(event.choice)}"
            case s.Search():
                return f"{event.player} searches {_place(event.zone)}"
            case s.DayNight():
                return f"It becomes {event.verb}"
            case s.GameDraw():
                return "The game is a draw"
            case s.Incomplete():
                return f"Gap in the record: {event.reason}"
            case s.Extension():
                words = [unquote(word) if word[0] == '"' else word for word in event.arguments]
                return ": ".join(words) if event.name == "MTGO_chat" else f"{event.name}: {' '.join(words)}"
        return None


def label(obj: GameObject) -> str:
    return obj.face or (obj.name or "").partition(" // ")[0] or ("an emblem" if obj.kind == "emblem" else "a card")


def _place(zone: str) -> str:
    return _PLACES.get(zone) or ("outside the game" if zone.startswith("outside") else zone)


def _count(change: int, noun: str) -> str:
    return f"{'gets' if change > 0 else 'loses'} {abs(change)} {noun}{'s' * (abs(change) != 1)}"


def _move(event: s.Move, name: str, owner: str) -> str | None:
    if event.action and event.action != "destroy":
        return f"{owner} {event.action}s {name}"
    if (event.origin, event.zone) == ("battlefield", "graveyard"):
        return f"{name} " + ("is destroyed" if event.action else "goes to the graveyard")
    if event.zone == "battlefield":
        return f"{name} enters" + " tapped" * event.tapped
    if (event.origin, event.zone) == ("stack", "graveyard"):
        return None
    place = f"the {event.place.split()[0]} of the library" if event.place else _place(event.zone)
    return f"{name} goes from {_place(event.origin)} to {place}"
