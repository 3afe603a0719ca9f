"""Follows the prompts while the log's owner pays for a spell, which show what it cost and what each land gave."""

import re
from collections import Counter
from dataclasses import dataclass, field

_PROMPT = re.compile(r"Pay \{(\d{0,3})([WUBRGC]*)\} for (.+?)\.(?: @i\((.*)|$)")


@dataclass(slots=True)
class Payment:
    """The mana cost of one spell, as MTGO asked for it."""

    card: str
    generic: int
    colored: str
    changed: bool
    """MTGO remarks that an effect has made it more or less."""
    position: int
    gave: dict[int, str] = field(default_factory=dict)
    """By object id, the colour that a source is seen to have given."""
    owed: tuple[int, str] = (0, "")
    tapped: frozenset[int] = frozenset()


def after_prompt(payment: Payment | None, prompt: str, tapped: frozenset[int], position: int) -> Payment | None:
    """The payment that is under way. One that is cancelled and begun again starts afresh."""
    asked = _PROMPT.match(prompt)
    if not asked:
        return payment
    generic = int(asked[1] or 0)
    colored = asked[2]
    card = asked[3]
    if payment and payment.card == card and tapped >= payment.tapped and payment.position == position:
        new = tapped - payment.tapped
        paid = Counter(payment.owed[1]) - Counter(colored)
        if len(new) == paid.total() == 1 and generic == payment.owed[0]:
            payment.gave[min(new)] = min(paid)
    else:
        payment = Payment(card, generic, colored, bool(re.search(r"\b(?:less|more)\b", asked[4] or "")), position)
    payment.owed = (generic, colored)
    payment.tapped = tapped
    return payment
