"""The narrated effects that no view shows."""

from ...cards import effects as fx
from ...mapping.facts import Fact, Verb
from ..output.mtgo_ids import hidden_in
from ..output.objects import Seat
from ..output.reasons import Reason
from .libraries import write_scry
from .scene import Scene, StackEntry

_SHOWING = (Verb.REVEAL, Verb.SHOW_HAND, Verb.SCRY)


def write_stated(scene: Scene, by: Reason, entry: StackEntry | None) -> None:
    stated = scene.stated
    scene.stated = []
    for fact in stated:
        _write(scene, fact, by, entry)


def write_stated_before_moves(scene: Scene, entry: StackEntry) -> None:
    """Cards are revealed or scried while they are still where they were."""
    showing = [fact for fact in scene.stated if fact.verb in _SHOWING]
    scene.stated = [fact for fact in scene.stated if fact.verb not in _SHOWING]
    for fact in showing:
        _write(scene, fact, entry.by, entry)


def _write(scene: Scene, fact: Fact, by: Reason, entry: StackEntry | None) -> None:
    recorder = scene.recorder
    player = recorder.seats[max(fact.player, 0)]
    match fact.verb:
        case Verb.REVEAL | Verb.SHOW_HAND:
            _reveal(scene, player, fact, by, entry)
        case Verb.CHOOSE:
            _choose(scene, fact, entry)
        case Verb.SHUFFLE:
            recorder.shuffle(player, by)
        case Verb.SCRY:
            write_scry(scene, player, fact, by)
        case Verb.EMBLEM:
            recorder.new_emblem(fact.says.text.strip('"'), player, by)
        case Verb.DAY_NIGHT:
            recorder.daytime(fact.says.text, by if entry else recorder.causes["day-night"])


def _reveal(scene: Scene, player: Seat, fact: Fact, by: Reason, entry: StackEntry | None) -> None:
    shows_several = entry is not None and entry.does(fx.Reveal) and len(fact.cards) > 1
    is_from_hand = fact.verb is Verb.SHOW_HAND or shows_several
    for link in fact.cards:
        card = scene.live(link.oid)
        if card is None and is_from_hand and (card := hidden_in(player, "hand", link.oid)):
            scene.recorder.identify(card, scene.cards.named(link.name), link.catalog)
            scene.ids.bind(card, link.oid)
        if card:
            scene.recorder.reveal(card, by)


def _choose(scene: Scene, fact: Fact, entry: StackEntry | None) -> None:
    if entry:
        scene.recording.named_choice(entry.obj, fact)
    elif fact.source and (source := scene.live(fact.source.oid)):
        scene.recording.named_choice(source, fact)
