"""One match, from its evidence to its text."""
