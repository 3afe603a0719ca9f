"""Writes a game as .mtgr, valid by construction. Knows neither the rules of Magic nor the log."""
