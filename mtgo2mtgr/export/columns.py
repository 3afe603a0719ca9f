"""The tables and their columns. docs/tables.md describes each. New columns go last."""

from typing import Any

Row = tuple[Any, ...]

COUNTED = ("life", "hand", "library", "lands", "creatures")
_STATE = [
    *"match_id game turn active_player player poison".split(),
    *COUNTED,
    *(f"{n}_estimated" for n in COUNTED),
    "doubtful",
]
COLUMNS = {
    "matches": (
        "match_id file date event round format player1 player2 games player1_wins player2_wins draws winner evidence "
        "owner owner_guessed format_estimated player1_archetype player2_archetype player1_colors player2_colors "
        "deck_name league_id league_run league_match league_run_estimated disputed set in_record draft_id"
    ).split(),
    "games": (
        "match_id game date utc_time event round format player1 player2 perspective first_player player1_mulligans "
        "player2_mulligans turns winner drawn termination complete evidence estimated unknown other_tags "
        "perspective_guessed"
    ).split(),
    "turns": _STATE,
    "events": (
        "match_id game line seconds turn step verb player object_id card target_player target_id target_card "
        "from_zone to_zone action counter old_value new_value amount detail"
        " cause_kind cause_id cause estimated statement"
    ).split(),
    "finals": _STATE,
    "decks": "match_id game player deck_name board card catalog_id count change".split(),
    "cards": "match_id game player card types mana_value seen drawn in_opening_hand cast first_turn".split(),
    "notes": "match_id game line turn step annotator glyphs text statement".split(),
    "results": (
        "mtgo_match_id match_id has_replay date utc_time event round format set player opponent result games_won "
        "games_lost league_run league_match league_run_estimated draft_id in_record"
    ).split(),
    "picks": "draft_id pack pick card picked came_round catalog_id player date set".split(),
}
OF_THE_ARCHIVE = ("matches", "results", "picks")
"""The tables whose rows no single replay settles."""

_TRUTHS = ("drawn", "complete", "disputed", "in_record", "has_replay", "picked", "came_round")
_NUMBERS = {
    *COUNTED,
    *"games player1_wins player2_wins draws league_match game player1_mulligans player2_mulligans turns turn poison "
    "line object_id target_id old_value new_value amount cause_id catalog_id count change mana_value seen "
    "in_opening_hand cast first_turn games_won games_lost pack pick".split(),
}


def type_of(table: str, column: str) -> type:
    if column in _NUMBERS or (table, column) == ("cards", "drawn"):
        return int
    if column.endswith(("_estimated", "_guessed")) or column in _TRUTHS or (table, column) == ("events", "estimated"):
        return bool
    return float if column == "seconds" else str
