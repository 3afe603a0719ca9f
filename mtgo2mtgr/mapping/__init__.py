"""Loads mappings/*.yaml, and turns raw records into typed facts with every name normalised."""
