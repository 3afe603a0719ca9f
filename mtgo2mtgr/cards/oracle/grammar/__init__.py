"""The grammar of rules text. rules.py says how to read it, and sentences.py is its top."""

from . import (
    amounts,
    combat,
    conditions,
    counters,
    descriptions,
    entering,
    libraries,
    life,
    mana,
    moving,
    permanents,
    permissions,
    sentences,
    shaping,
    spells,
    subjects,
    tokens,
)
from .rules import RULES

__all__ = [
    "RULES", "amounts", "combat", "conditions", "counters", "descriptions", "entering", "libraries", "life", "mana",
    "moving", "permanents", "permissions", "sentences", "shaping", "spells", "subjects", "tokens",
]  # fmt: skip
