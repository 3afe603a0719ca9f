"""From a name or a catalog id to a card's facts: the embedded table, and the user's own data."""
