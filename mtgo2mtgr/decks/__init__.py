"""What format and archetype the cards of a match point to."""
