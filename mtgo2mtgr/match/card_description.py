"""Tells a user what is understood of a card."""

from ..cards.description import describe
from ..errors import Error
from ..settings.context import Context
from ..settings.options import Options


def describe_card(name: str, options: Options | None = None) -> str:
    """What conversions understand of a card or token, in words. The wording is for people, and may change.

    Raises Error for a name that is not known.
    """
    context = Context(options or Options())
    context.check()
    card = context.cards.find(name)
    if card is None:
        raise Error(f"{name}: no card has that name; 'mtgo2mtgr cards update' fetches the newest")
    return describe(card)
