"""Pays for spells and abilities. The log never shows a land being tapped, but it shows what the mana was for."""

from .payment_choice import can_pay, which_payment

__all__ = ["can_pay", "which_payment"]
