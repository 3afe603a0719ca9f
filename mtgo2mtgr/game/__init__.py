"""Splits a match into games, and turns facts and views into statements."""
