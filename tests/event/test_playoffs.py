"""Which rounds are a playoff, and the places that it gives."""

import csv

import pytest

import mtgo2mtgr

SWISS = [
    *("1,A1,B1,2-0", "1,A2,B2,2-0", "1,A3,B3,2-1", "1,A4,B4,2-1"),
    *("2,A1,A4,2-0", "2,A2,A3,2-1", "2,B1,B4,2-0", "2,B2,B3,2-0"),
    *("3,A1,A2,2-0", "3,A3,B1,2-0", "3,A4,B2,2-0", "3,B3,B4,2-0"),
]
PLAYOFF = ["A1,A4,1-2", "A2,A3,2-0", "A4,A2,2-1"]


def ranked(tmp_path, rows, **options):
    (tmp_path / "p.csv").write_text("\n".join(rows), "utf-8")
    warnings = []
    found = mtgo2mtgr.standings(
        [tmp_path], mtgo2mtgr.Options(pairings=tmp_path / "p.csv", **options), on_warning=warnings.append
    )
    return found, warnings


def with_playoff(*rounds):
    return SWISS + [f"{round_},{match}" for round_, match in zip(rounds, PLAYOFF, strict=False)]


@pytest.mark.parametrize(
    ("rounds", "options", "is_by_shape"),
    [
        (("Semifinal", "Semifinal", "Final"), {}, False),
        (("SF1", "SF2", "F"), {}, False),
        (("Top 4", "Top 4", "Top 4"), {}, False),
        (("Playoffs", "Playoffs", "Playoffs"), {}, False),
        ((1, 1, 2), {}, False),
        ((4, 4, 5), {"swiss_rounds": 3}, False),
        ((4, 4, 5), {}, True),
        (("Välierä", "Välierä", "Final"), {}, True),
    ],
)
def test_the_winner_of_the_final_is_first_and_the_tiebreakers_stop(tmp_path, rounds, options, is_by_shape):
    found, warnings = ranked(tmp_path, with_playoff(*rounds), **options)
    assert [(each.player, each.playoff) for each in found[:4]] == [
        ("A4", "Champion"), ("A2", "Final"), ("A1", "Semifinal"), ("A3", "Semifinal"),
    ]  # fmt: skip
    swiss = {each.player: (each.omw, each.gw, each.ogw) for each in ranked(tmp_path, SWISS)[0]}
    assert {each.player: (each.omw, each.gw, each.ogw) for each in found} == swiss
    assert len(warnings) == (1 if is_by_shape else 0)
    assert all("by its shape alone" in warning for warning in warnings)


def test_swiss_rounds_can_say_that_there_is_no_playoff(tmp_path):
    found, warnings = ranked(tmp_path, with_playoff(4, 4, 5), swiss_rounds=5)
    assert not any(each.playoff for each in found)
    assert warnings == []


@pytest.mark.parametrize("label", ["3rd place", "5"])
def test_a_match_for_third_place_orders_the_semifinals_losers(tmp_path, label):
    rounds = ("Semis", "Semis", "Finals") if label != "5" else (4, 4, 5)
    found, _ = ranked(tmp_path, [*with_playoff(*rounds), f"{label},A1,A3,0-2"])
    assert [each.player for each in found[:4]] == ["A4", "A2", "A3", "A1"]


def test_an_unfinished_playoff_has_no_champion(tmp_path):
    found, _ = ranked(tmp_path, [*with_playoff("Semifinal"), "Semifinal,A2,A3,"])
    assert [(each.player, each.playoff) for each in found[:4]] == [
        (name, "Semifinal") for name in ("A4", "A2", "A3", "A1")
    ]


def test_late_reports_and_a_sheet_sorted_by_player_are_no_playoff(tmp_path):
    expected = ranked(tmp_path, SWISS)
    assert ranked(tmp_path, [*SWISS, "1,B1,A1,0-2"]) == expected
    assert ranked(tmp_path, [*SWISS[1:], SWISS[0]]) == expected
    assert ranked(tmp_path, sorted(SWISS, key=lambda row: row[2:])) == expected


def test_a_player_who_goes_by_another_name_in_one_round_is_pointed_out(tmp_path):
    _, warnings = ranked(tmp_path, [SWISS[0].replace("B1", "Bo Smith"), *SWISS[1:]])
    assert warnings == ["row 1 of the pairings: Bo Smith may be a misspelling of B1, and counts as another player"]


def test_a_round_with_no_number_is_pointed_out(tmp_path):
    _, warnings = ranked(tmp_path, ["Round,Player 1,Player 2,Result", "#REF!,A1,B1,2-0", *SWISS[1:]])
    assert "row 2 has a round with no number" in warnings[0]


def table(shared, tmp_path, name, **options):
    options = mtgo2mtgr.Options(pairings=shared / f"sheets/{name}.csv", **options)
    return mtgo2mtgr.standings([tmp_path], options)


@pytest.mark.parametrize("name", ["gatherling", "melee", "challonge", "google-form", "real-names"])
def test_the_sheets_of_one_league_give_the_same_standings(shared, tmp_path, name):
    players = shared / "sheets/players.csv"
    found = table(shared, tmp_path, name, players=players)
    assert found == table(shared, tmp_path, "plain", players=players)
    assert [each.player for each in found[:2]] == ["Kelp_mtg", "Birch_mtg"]
    assert len(found) == 16


def test_a_forfeit_in_a_melee_sheet_gives_its_points(shared, tmp_path):
    points = {each.player: each.points for each in table(shared, tmp_path, "forfeits")}
    assert [points[f"{name}_mtg"] for name in ("Ash", "Cedar", "Lark", "Dune", "Elm")] == [3, 0, 0, 3, 1]


def test_a_real_challenge_has_mtgos_own_top_16_and_opponents_match_wins(shared, tmp_path):
    theirs = list(csv.DictReader((shared / "sheets/challenge-standings.csv").read_text().splitlines()))
    ours = table(shared, tmp_path, "challenge")
    assert [each.player for each in ours[:16]] == [row["player"] for row in theirs[:16]]
    assert {each.player: (each.points, f"{each.omw:.4f}") for each in ours} == {
        row["player"]: (int(row["points"]), row["omw"]) for row in theirs
    }
