"""Cards and tokens that come onto the battlefield."""

from ...cards import effects as fx
from ...cards.model import FACE_DOWN, NO_FACE, Face
from ...mapping.facts import Verb
from ...mapping.views import Thing
from ..output.objects import RecordedObject
from ..output.reasons import Reason, by_effect, by_player
from .scene import Scene, StackEntry


def enter(scene: Scene, card: RecordedObject, thing: Thing, by: Reason | None) -> None:
    """Write that a card enters the battlefield. With no cause, it is a land being played."""
    recorder = scene.recorder
    is_exact = scene.view.exact
    controller = recorder.seats[thing.controller]
    face = _face_shown(scene, card, thing, is_played=by is None)
    recorder.enter(card, by, face, thing.tapped or (not is_exact and face.always_enters_tapped))
    recorder.control(card, controller, by or by_player(controller))
    scene.track(card, thing)
    if is_exact and (price := face.static(fx.EntersTappedUnlessPaid)):
        _write_shock_land(scene, card, price.life, is_played=by is None)
    if not is_exact and face.loyalty:
        recorder.counters(card, "defense" if "battle" in face.types else "loyalty", face.loyalty, by_effect(card))


def _face_shown(scene: Scene, obj: RecordedObject, thing: Thing, is_played: bool) -> Face:
    if obj.card is None:
        return FACE_DOWN if obj.hidden else NO_FACE
    named = scene.named(thing)
    face = named[1] if named and named[0] is obj.card else obj.printed
    if thing.transformed or (is_played and "land" not in face.types):
        return obj.card.faces[-1]
    return face


def _write_shock_land(scene: Scene, land: RecordedObject, life: int, is_played: bool) -> None:
    """A land that an effect puts onto the battlefield may be tapped with no choice made."""
    recorder = scene.recorder
    player = land.controller
    if not land.tapped and scene.life_lost(player) >= life:
        recorder.choose(land, "option", f"pay {life} life")
        recorder.life(player, player.life - life, by_effect(land))
    elif land.tapped and is_played and not scene.life_lost(player):
        recorder.choose(land, "option", f"do not pay {life} life")


def create_token(scene: Scene, thing: Thing, by: Reason, entry: StackEntry | None) -> None:
    name = scene.name_of(thing.catalog) or _stated_token_name(scene, thing.owner)
    named = None
    if name:
        effects = entry.effects if entry else ()
        described = next((effect.token for effect in effects if isinstance(effect, fx.CreateToken)), None)
        named = scene.cards.token(name, described)
    owner = scene.recorder.seats[thing.owner]
    scene.track(scene.recorder.new_token(named, thing.catalog, owner, "battlefield", by, thing.tapped), thing)


def _stated_token_name(scene: Scene, seat: int) -> str | None:
    for fact in scene.stated:
        if fact.verb is Verb.TOKEN and fact.player == seat:
            return scene.cards.singular(fact.says.text)
    return None
