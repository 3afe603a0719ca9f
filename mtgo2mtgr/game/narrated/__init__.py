"""Tells a game from its narration alone, estimating what the log leaves out."""
