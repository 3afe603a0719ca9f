"""The mana abilities that the views imply.

MTGO narrates none, and mana that is spent as it is made never shows in a pool. The views show only which permanents
became tapped along with a spell. The estimator's payment search works out what each of them gave.
"""
