"""The estimator: a search for the likeliest game that would have left a log. Start at estimator.py."""
