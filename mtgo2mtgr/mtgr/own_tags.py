"""The tags that this program adds to the standard's. docs/sources.md describes each."""

# How far a game can be trusted.
EVIDENCE = "LOG_Evidence"
ESTIMATED = "LOG_Estimated"
DOUBTFUL = "LOG_Doubtful"
PLACEHOLDERS = "LOG_Unknown"
OBSERVED_TURNS = "LOG_ObservedTurns"
DISPUTED = "LOG_Disputed"
OWNER = "LOG_Perspective"

# MTGO's own ids and names.
MATCH_ID = "MTGO_MatchId"
GAME_ID = "MTGO_GameId"
LEAGUE_ID = "MTGO_LeagueId"
FORMAT_CODE = "MTGO_FormatCode"
CLIENT_VERSION = "MTGO_Version"

# What a match was part of, and how it ended.
LEAGUE_RUN = "LOG_LeagueRun"
LEAGUE_MATCH = "LOG_LeagueMatch"
SET = "LOG_Set"
DRAFT = "LOG_Draft"
MATCH_RESULT = "LOG_MatchResult"

# What a player has added.
ANNOTATOR = "Annotator"
CORRECTED_LIFE = "LOG_CorrectedLife"
CORRECTED_ARCHETYPE = "LOG_Player{seat}Corrected"

# How the file came to be.
PUBLIC = "LOG_Public"
IMPORTED = "LOG_Imported"
SEAL = "LOG_Checksum"
