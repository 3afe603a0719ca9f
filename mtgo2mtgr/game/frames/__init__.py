"""Tells a game from the client log's views of the table, joined with its narration."""
