"""HTML pages: for a match, an archive and an event."""
