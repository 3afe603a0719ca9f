"""A tournament: its results held against the logs, its decklists, and its standings."""
