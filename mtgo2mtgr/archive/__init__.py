"""The folder of replays: bringing it up to date, and losing nothing that is in it."""
