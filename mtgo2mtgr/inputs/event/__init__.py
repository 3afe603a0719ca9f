"""What an organizer adds to the logs: pairings and results, a sheet of players, and decklists."""
