"""What cards are and do: the types, the compiler of rules text, and the database."""
