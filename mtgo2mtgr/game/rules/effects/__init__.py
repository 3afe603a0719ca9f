"""Carries out what a spell or ability does, and the costs other than mana."""

from . import hands, libraries, life, permanents, removal, spells
from .sequence import pay_costs, run_effects

# The modules register their handlers as they are imported.
__all__ = ["hands", "libraries", "life", "pay_costs", "permanents", "removal", "run_effects", "spells"]
