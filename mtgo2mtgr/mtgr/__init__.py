"""The .mtgr format: statements, parser, writer, replay state and checks. Knows nothing of MTGO."""
