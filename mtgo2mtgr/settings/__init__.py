"""What the user asks for, and what follows from it for every match of a run."""
