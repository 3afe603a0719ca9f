# Your own names for decks, which come before the built-in ones. Each key is the name to show.
#
# Boros Cats:
#   format: Modern            # optional
#   was: [Boros Energy]       # built-in names that it replaces
# Slivers:
#   cards: [Sinew Sliver, Predatory Sliver, Sliver Hive, Galerider Sliver]
#   least: 2                  # how many of them must be seen; 3 unless given, or all of a shorter list
