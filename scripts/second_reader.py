"""Compares our effects with the simulator's reading of each card, and lists where the two disagree.

    python scripts/second_reader.py [--every N] [--most 60]

It needs ../shared, and `pip install phase-python==0.103.0`. Only cards that both readers claim to understand are
compared, and the most played come first. The card's text decides who is right: the product takes nothing from there.
"""

import argparse
import importlib
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any, NamedTuple

from card_coverage import copies_by_format
from known_games import SHARED

from mtgo2mtgr.cards import effects as fx
from mtgo2mtgr.cards.database.lookup import Cards
from mtgo2mtgr.cards.model import DELAYED_TRIGGER, REFLEXIVE_TRIGGER, Card
from mtgo2mtgr.cards.terms import Who, Zone

sys.path.append(str(SHARED / "tools/simulated"))
_POOL: Any = importlib.import_module("pool")
_CARDS = Cards()

_COMPUTED = "a computed amount"
_NOT_UNDERSTOOD = re.compile(r'"Unimplemented"|"Unrecognized"|"Unknown"')
_OUR_KINDS: dict[type[fx.Effect], str] = {
    fx.Damage: "damage", fx.Bite: "damage", fx.GainLife: "gain life", fx.LoseLife: "lose life", fx.Pump: "pump",
    fx.Destroy: "destroy", fx.Bounce: "to hand", fx.Regrow: "to hand", fx.Search: "search", fx.Counter: "counter",
    fx.Draw: "draw", fx.Mill: "mill", fx.Fight: "fight", fx.GainControl: "gain control",
    fx.ExileNamesakes: "search",
}  # fmt: skip
_THEIR_KINDS = {
    "DealDamage": "damage", "DamageAll": "damage", "DamageEachPlayer": "damage", "GainLife": "gain life",
    "LoseLife": "lose life", "Pump": "pump", "PumpAll": "pump", "Destroy": "destroy", "DestroyAll": "destroy",
    "Bounce": "to hand", "BounceAll": "to hand", "SearchLibrary": "search", "Counter": "counter", "Draw": "draw",
    "Mill": "mill", "Fight": "fight", "GainControl": "gain control",
}  # fmt: skip
_NO_KEYWORD = ("", DELAYED_TRIGGER, REFLEXIVE_TRIGGER)
_OF_A_PLAYER = ("gain life", "lose life", "draw", "mill")
_OF_ALL = ("pump", "destroy")


class Claim(NamedTuple):
    """One thing that a reader says that a card does."""

    kind: str
    amount: str = ""
    whom: str = ""
    """For life and cards, "you" or "another player". For a pump or a destruction, "all" or "one"."""

    def __str__(self) -> str:
        return " ".join(filter(None, self))


def our_claims(card: Card, with_keywords: bool) -> set[Claim]:
    """The other reader spells only some keywords out, so what ours do is no disagreement."""
    abilities = [ability for face in card.faces for ability in (*face.abilities, *face.granted)]
    if not with_keywords:
        abilities = [ability for ability in abilities if ability.name in _NO_KEYWORD]
    effects = [effect for ability in abilities for effect in ability.effects if type(effect) in _OUR_KINDS]
    return set(filter(None, map(_our_claim, effects)))


def _our_claim(effect: fx.Effect) -> Claim | None:
    kind = _OUR_KINDS[type(effect)]
    whom = "all" if effect.who is Who.EACH else "one"
    if isinstance(effect, fx.Pump):
        if effect.sets_base or not (effect.power or effect.toughness):
            return None
        return Claim(kind, _size(effect.power, effect.toughness), whom)
    if kind in _OF_A_PLAYER and isinstance(effect, fx.Measured):
        return Claim(kind, _number(effect.amount), "you" if effect.who is Who.YOU else "another player")
    if kind == "damage":
        return Claim(kind, _number(getattr(effect, "amount", None)))
    if kind in _OF_ALL:
        return Claim(kind, whom=whom)
    return Claim(kind)


def _number(amount: object) -> str:
    return str(amount) if isinstance(amount, int) else _COMPUTED


def _size(power: object, toughness: object) -> str:
    return f"{power}/{toughness}" if isinstance(power, int) and isinstance(toughness, int) else _COMPUTED


def their_claims(tree: Any) -> Iterator[Claim]:
    """What the simulator's JSON for a card says, at any depth."""
    if isinstance(tree, list):
        for branch in tree:
            yield from their_claims(branch)
    elif isinstance(tree, dict):
        yield from their_claims(list(tree.values()))
        yield from _claims_of_ability(tree)


def _claims_of_ability(ability: dict[str, Any]) -> Iterator[Claim]:
    effect = ability.get("effect")
    if not isinstance(effect, dict) or "type" not in effect:
        return
    if effect["type"] in _THEIR_KINDS:
        yield _their_claim(effect, is_for_each_player=bool(ability.get("player_scope")))
    elif effect["type"].startswith("ChangeZone") and effect.get("destination") == Zone.HAND.title():
        yield Claim("to hand")
    for static in effect.get("static_abilities") or ():
        yield from _their_pump(static)


def _fixed(amount: Any) -> int | None:
    return int(amount["value"]) if isinstance(amount, dict) and amount["type"] == "Fixed" else None


def _their_claim(effect: dict[str, Any], is_for_each_player: bool) -> Claim:
    kind = _THEIR_KINDS[effect["type"]]
    amount = _number(_fixed(effect.get("amount") or effect.get("count")))
    whom = "all" if effect["type"].endswith("All") else "one"
    if kind == "pump":
        return Claim(kind, _size(_fixed(effect["power"]), _fixed(effect["toughness"])), whom)
    if kind in _OF_A_PLAYER:
        player = effect.get("target") or effect.get("player") or {"type": "Controller"}
        is_you = player in ({"type": "Controller"}, "controller") and not is_for_each_player
        return Claim(kind, amount, "you" if is_you else "another player")
    if kind == "damage":
        return Claim(kind, amount)
    if kind in _OF_ALL:
        return Claim(kind, whom=whom)
    return Claim(kind)


def _their_pump(static: dict[str, Any]) -> Iterator[Claim]:
    changes = {change["type"]: change.get("value") for change in static.get("modifications") or ()}
    whom = "all" if (static.get("affected") or {}).get("type") in ("Typed", "Or") else "one"
    if "AddDynamicPower" in changes or "AddDynamicToughness" in changes:
        yield Claim("pump", _COMPUTED, whom)
    elif "AddPower" in changes or "AddToughness" in changes:
        yield Claim("pump", _size(changes.get("AddPower", 0), changes.get("AddToughness", 0)), whom)


def disagreement(name: str) -> str | None:
    """What only one of the two readers says of a card. It is empty if they agree, and None if one cannot read it."""
    card = _CARDS.named(name)[0]
    if card.layout == "unknown" or any(face.all_unread() for face in card.faces):
        return None
    tree = _POOL.compiled(name)
    if _NOT_UNDERSTOOD.search(json.dumps(tree)):
        return None
    ours = our_claims(card, with_keywords=False)
    theirs = set(their_claims(tree)) - (our_claims(card, with_keywords=True) - ours)
    if any(claim.kind == "search" for claim in ours) or _takes_from_a_library(card):
        theirs.discard(Claim("to hand"))  # for us, that is part of the search or the look
        ours.discard(Claim("to hand"))
    sides = {"only we": ours - theirs, "only they": theirs - ours}
    return "; ".join(f"{side}: {', '.join(sorted(map(str, claims)))}" for side, claims in sides.items() if claims)


def _takes_from_a_library(card: Card) -> bool:
    return any(
        isinstance(each, fx.Dig) for face in card.faces for ability in face.abilities for each in ability.effects
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--every", type=int, default=1, help="of the cards that no deck plays, compare only each Nth")
    parser.add_argument("--most", type=int, default=60, help="how many disagreements to list")
    arguments = parser.parse_args()
    copies = sum(copies_by_format(SHARED / "decks/decklists.jsonl.gz").values(), Counter[str]())
    played = {name: copies[_CARDS.named(name)[0].name] for name in _POOL.cards()}
    names = [name for place, name in enumerate(played) if played[name] or place % arguments.every == 0]
    with ProcessPoolExecutor() as pool:
        found = dict(zip(names, pool.map(disagreement, names, chunksize=100), strict=True))
    compared = [name for name in names if found[name] is not None]
    differing = sorted(filter(found.get, compared), key=lambda name: -played[name])
    print(f"{len(differing):,} of {len(compared):,} cards disagree")
    for name in differing[: arguments.most]:
        print(f"{played[name]:6} {name}: {found[name]}")


if __name__ == "__main__":
    main()
