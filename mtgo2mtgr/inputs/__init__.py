"""Finds logs, tells what each file is, and groups the copies by match."""
