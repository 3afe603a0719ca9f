"""Writes a game from the client log's views of the table, which need no estimates.

A view shows how things stand, and the narration says in which order they came about. `observer.py` goes from view to
view, and the other modules each explain one kind of difference between the replay so far and the next view.
"""
