"""Puts links round the card names in narration that has none."""

import re
from collections.abc import Callable, Sequence

from .sentences import Linker
from .tables import Mappings

# Ability text and modes are passed over; so is a link that is already there.
_START = re.compile(r'\([^()]*\)?|choosing ".*"|@\[.*?@\]|(?<![^ ])(?=[^\sa-z])')
_BEFORE_CARD = ("plays ", "casts ", "from ", " of ", "with ", " by ", "blocks ", "discards ")


def linker(longest_name: Callable[[str], int], mappings: Mappings) -> Linker:
    """`longest_name` gives the length of the longest card name with which a text starts."""

    def link(text: str, players: Sequence[str]) -> str:
        linked = ""
        done = 0
        for start in _START.finditer(text):
            at = start.start()
            if start[0] or at < done:
                continue
            length = longest_name(text[at:])
            player = max((len(name) for name in players if text.startswith(name, at)), default=0)
            if player > length or (player == length and not text.endswith(_BEFORE_CARD, 0, at)):
                linked = linked + text[done : at + player]
                done = at + player
            elif length and not (text.endswith(" with ", 0, at) and mappings.is_cost(text[at : at + length])):
                linked = f"{linked}{text[done:at]}@[{text[at : at + length]}@:0,0:@]"
                done = at + length
        return linked + text[done:]

    return link
