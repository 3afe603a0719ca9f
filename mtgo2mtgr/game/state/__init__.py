"""A game in progress, and the events that are the only way to change it."""
