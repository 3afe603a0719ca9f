"""What each kind of sentence does to the game."""
