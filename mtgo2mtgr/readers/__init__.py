"""One module per source, from bytes to raw records. Knows no rule of Magic."""
