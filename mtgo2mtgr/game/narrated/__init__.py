"""Tells a game from its narration: reads the log, and answers what the rules ask."""
