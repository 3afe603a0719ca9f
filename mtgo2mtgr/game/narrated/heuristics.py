"""Every tuned number of the narrator."""

MOST_TELLINGS = 4
MOST_DEMANDS = 200  # that one revision tries to meet

# How far to look, in sentences.
PREGAME_SENTENCES = 40  # for commanders and companions
MULLIGAN_SENTENCES = 60  # for the keep that ends a player's mulligans
PAYMENT_SENTENCES = 12  # before a spell, for its costs
BLOCK_SENTENCES = 30  # after a response, for blocks
DISCARD_SENTENCES = 12  # after a discard, for the end of the turn
TRIGGER_EVENTS = 60  # before a trigger, for the event that set it off
TRIGGER_SENTENCES = 4  # after a death, for its trigger

# How far to look down the stack.
OPEN_ANNOUNCEMENTS = 40  # for the spell that a sentence is part of
PENDING_ITEMS = 20  # for ids that are still to be used
DOOMED_ITEMS = 5  # for a permanent that is about to be lost anyway
BEGUN_ITEMS = 3  # for the spell that is resolving

# How far the count of ids may be out.
ID_SLACK = 4  # for a piece to take an id that the log uses later
ID_BEHIND = 40  # for an id to be still unclaimed
ID_NEARBY = 12  # for a card to be the one that a search found
IDS_SHORT = 0.15  # the share of anchors that may come too early, in a log whose ids are trusted
MOST_ORPHANS = 80  # that are considered at once

# How players play.
EARLY_LANDS = 2  # up to here a deck needs both of a shock land's colours
SAFE_LIFE = 10  # at or below this a player takes a basic land
MOST_MANA_SOURCES = 40  # that one payment considers
MOST_SCRIED = 20
MOST_ESCALATIONS = 3
