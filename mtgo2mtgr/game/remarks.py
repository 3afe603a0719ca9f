"""The parts of sentences that are written down as they stand, whether a game is read from frames or estimated."""

from ..mapping.facts import Fact, Verb
from ..mtgr.values import COLORS, quote

Choice = tuple[str, str | int]
"""One of .mtgr's words for a choice, and what was chosen."""


def announced_choices(fact: Fact) -> list[Choice]:
    """The modes, the named costs and the X of a spell or ability."""
    says = fact.says
    if not (says.modes or says.costs or says.x is not None):
        return []
    choices: list[Choice] = [("mode", mode) for mode in says.modes]
    choices += [("cost", cost) for cost in says.costs]
    if says.x is not None:
        choices.append(("x", says.x))
    return choices


def named_choice(fact: Fact) -> Choice | None:
    """A choice that the log gives in words."""
    text = fact.says.text
    if not text:
        return None
    if text.lower() in COLORS:
        return "color", text.lower()
    return ("name" if fact.says.action == "name" else "option"), text


def aside(fact: Fact, keeps_chat: bool) -> str | None:
    """The statement for chat, or for a sentence that no mapping knows."""
    if fact.verb is Verb.UNMAPPED:
        return f"LOG_unmapped {quote(fact.says.text)}"
    if keeps_chat:
        return f"MTGO_chat {quote(fact.says.how)} {quote(fact.says.text)}"
    return None
