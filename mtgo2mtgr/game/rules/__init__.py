"""The rules of Magic. They know nothing of any log, and ask `game.choose` the questions that they cannot answer."""
