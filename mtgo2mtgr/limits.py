"""Bounds on input, all far above real use. docs/sources.md lists them for users."""

MB = 1 << 20

GAME_LOG_BYTES = 64 * MB  # also text logs and the history
CLIENT_LOG_BYTES = 4096 * MB
CLIENT_MATCH_BYTES = 512 * MB  # one match's lines
MTGR_BYTES = 256 * MB
MAPPING_BYTES = 1 * MB
ZIP_MEMBERS = 200_000
ZIP_DEPTH = 2
RECORD_BYTES = 65_536
LINE_BYTES = 16 * MB
STATE_BYTES = 4 * MB
SENTENCE_CHARACTERS = 2_000  # not counting a list of cards
NESTING = 16
OBJECTS = 20_000  # alive at one time in one game
KEYFRAME_ENTRIES = 2_000_000  # in one game
GAMES = 100  # in one match
COUNT = 1_000  # cards or tokens in one sentence
NUMBER = 1_000_000_000  # any other number


def too_large(what: str, limit: int) -> str:
    size = f"{limit // MB} MB" if limit >= MB else f"{limit:,} bytes"
    return f"{what} is larger than the limit of {size}"
