"""From a name or a catalog id to a card: the embedded table, and the user's own data."""
