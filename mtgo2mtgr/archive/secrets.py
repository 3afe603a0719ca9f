"""What a replay shows that only its owner saw, and whether a rerun may change that."""

from collections import Counter

from ..mtgr.own_tags import PUBLIC
from ..mtgr.quick import GameText
from ..settings.options import Options

_HAND_AND_DECK = ("hand", "deck")


def secrets_in(games: list[GameText]) -> Counter[str]:
    """How many of the games show a hand, a deck and chat."""
    found: Counter[str] = Counter()
    for game in games:
        found["hand"] += bool(game.rank and PUBLIC not in game.tags and game.shows_a_hand())
        found["deck"] += bool(game.deck)
        found["chat"] += game.has_chat()
    return +found


def is_public(games: list[GameText]) -> bool:
    """Release 0.1.0 had no tag for it. There, it is an exact replay without a hand or a deck."""
    if any(PUBLIC in game.tags for game in games):
        return True
    is_old = any(game.rank and game.tags.get("Recorder") == "mtgo2mtgr 0.1.0" for game in games)
    return is_old and secrets_in(games).keys().isdisjoint(_HAND_AND_DECK)


def objection(before: Counter[str], was_public: bool, after: Counter[str], options: Options, force: bool) -> str | None:
    """Why the stored file is to be left alone, if it is."""
    unwanted = list(_HAND_AND_DECK) if options.public else []
    if not options.chat:
        unwanted.append("chat")
    if not force and (lost := [kind for kind in unwanted if after[kind] < before[kind]]):
        return f"these flags would take the {_listed(lost)} out of it; use another folder, or --force"
    if options.public and (left := [kind for kind in unwanted if after[kind]]):
        return f"it shows the {_listed(left)}, and these logs cannot make it again without; use another folder"
    if not force and was_public and (added := list(after - before)):
        return f"it was written with --public, and these flags would put the {_listed(added)} into it; --force does so"
    return None


def _listed(kinds: list[str]) -> str:
    return " and ".join([", ".join(kinds[:-1]), kinds[-1]]) if len(kinds) > 1 else kinds[0]
