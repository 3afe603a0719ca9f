"""The watcher as a resident of the user's computer: one at a time, with a log, and started at login."""
