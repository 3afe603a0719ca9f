"""Results, copies and decklists, one rule at a time."""

import pytest
from archives import contents, exact_match, token
from league import DECK, games, log
from logwriter import pack_records
from stories import opening

import mtgo2mtgr
from mtgo2mtgr.readers.gamelog import read_game_log

STORY = games("Ada", "Bo", "010")


def findings(tmp_path, logs, sheet):
    (tmp_path / "p.csv").write_text(sheet)
    summary = mtgo2mtgr.update_archive(logs, tmp_path / "out", mtgo2mtgr.Options(pairings=tmp_path / "p.csv"))
    return {finding.kind: finding.message for finding in summary.findings}


@pytest.mark.parametrize(
    ("played", "reported", "kinds"),
    [(3, "2-1", []), (3, "2-0", ["result"]), (3, "1-1", ["result"]), (3, "Bo", ["result"]), (1, "0-2", ["result"]),
     (1, "1-2", []), (3, "", []), (3, "soon", ["result"])],
)  # fmt: skip
def test_a_log_that_stops_short_contradicts_only_what_it_shows(tmp_path, played, reported, kinds):
    found = findings(tmp_path, log(1, STORY[:played]), f"Round,A,B,Result\n1,Ada,Bo,{reported}")
    assert [kind for kind in found if kind != "log"] == kinds


def test_the_logs_show_that_dates_were_typed_day_first(tmp_path):
    logs = [log(number, games(f"A{number}", f"B{number}", "010")) for number in range(3)]
    assert findings(tmp_path, logs, "\n".join(f"1,A{n},B{n},2-Jan" for n in range(3))) == {}


def test_of_two_logs_of_one_evening_the_reported_result_chooses(tmp_path):
    found = findings(tmp_path, [log(1, STORY), log(2, games("Ada", "Bo", "11"))], "1,Ada,Bo,0-2")
    assert f"Match {token(2)[:8]}" in found["choice"]
    assert "has the reported result" in found["choice"]


def converted(*logs):
    """Each game's winner, and what its copies dispute."""
    [match] = mtgo2mtgr.convert(list(logs))
    assert mtgo2mtgr.validate(match.text.encode()) == []
    return [(game.winner, game.tags.get("LOG_Disputed")) for game in match.games]


WHOLE = [("Ada", None), ("Bo", None), ("Ada", None)]


@pytest.mark.parametrize("cut", range(7, 33))
@pytest.mark.parametrize("overlap", [0, 5])
def test_a_beginning_and_an_end_make_the_whole_match(cut, overlap):
    records = read_game_log(log(1, STORY)).records
    parts = pack_records(records[: cut + overlap], token(1)), pack_records(records[cut:], token(1))
    assert converted(*parts) == converted(*parts[::-1]) == WHOLE


def test_a_game_after_the_end_of_the_match_is_disputed():
    honest = games("Ada", "Bo", "00")
    assert converted(log(1, honest), log(1, games("Ada", "Bo", "001"))) == [WHOLE[0], WHOLE[0], (None, "winner")]


def test_a_spectator_in_one_copy_is_no_dispute():
    watched = [STORY[0].replace("Turn 1", "Cy has started watching.\nTurn 1"), *STORY[1:]]
    assert converted(log(1, STORY), log(1, watched)) == WHOLE


def test_a_dispute_undoes_what_an_edited_copy_had_stored(tmp_path):
    honest = log(1, games("Ada", "Bo", "00"))
    edited = log(1, games("Ada", "Bo", "011"))
    for logs, winners in (([edited], "Ada Bo Bo"), ([honest, edited], "Ada None None"), ([honest], "Ada Ada")):
        mtgo2mtgr.update_archive(logs, tmp_path)
        [data] = contents(tmp_path).values()
        assert " ".join(str(game.winner) for game in mtgo2mtgr.loads(data)) == winners


def test_a_client_log_has_its_say(tmp_path):
    client, narration = exact_match(1)
    *records, conceding, winning = read_game_log(narration).records
    edited = [
        *records,
        (conceding[0], conceding[1].replace("Bo", "Ada")),
        (winning[0], winning[1].replace("Ada", "Bo")),
    ]
    for player, data in (("Ada", client), ("Bo", pack_records(edited, token(1)))):
        (tmp_path / player).mkdir()
        (tmp_path / player / "log").write_bytes(data)
    assert converted(tmp_path) == [(None, "winner")]


@pytest.mark.parametrize(
    ("plays", "verdict"),
    [
        ("Ada casts [Naturalize 430].", None),
        ("Ada casts [Llanowar Elves 430].\nAda creates a Treasure Token.", None),
        ("Ada casts [Shock 430].", "Wrong"),
        ("Ada casts [Shock 430] from exile.", "Check"),
        ("Ada casts [Brand-new Bear 430].", "Check"),
    ],
)
def test_a_card_that_was_not_registered_is_wrong_or_to_be_checked(tmp_path, plays, verdict):
    (tmp_path / "ada's deck.txt").write_text(DECK)
    story = f"{opening()}{plays}\nBo has conceded from the game.\n"
    found = findings(tmp_path, [log(1, [story]), tmp_path / "ada's deck.txt"], "1,Ada,Bo")
    assert found.get("card", "")[:5] == (verdict or "")


@pytest.mark.parametrize(
    "name",
    ["fable of the mirror-breaker", "LIM-DUL'S VAULT", "fire /// ice", "Fire/Ice", "Lórien revealed", "urza’s saga"],
)
def test_a_card_is_known_however_it_is_typed(tmp_path, name):
    (tmp_path / "ada.txt").write_text(DECK.lower().replace("52 forest", f"48 forest\n4 {name}"), "utf-8")
    found = findings(tmp_path, [log(1, games("Ada", "Bo", "00", "Shock")), tmp_path / "ada.txt"], "1,Ada,Bo")
    assert found["card"].startswith("Wrong: Ada played Shock")  # an unknown name would make it "Check"


def test_a_list_that_is_called_unused_is_not_kept(tmp_path):
    for file, text in (("ada.txt", DECK), ("ada 2.txt", DECK.replace("Forest", "Island"))):
        (tmp_path / file).write_text(text)
    findings(tmp_path, [log(1, STORY), tmp_path / "ada.txt"], "1,Ada,Bo")
    assert "Forest" in (tmp_path / "out/decklists.json").read_text()
    findings(tmp_path, [log(1, STORY), tmp_path / "ada.txt", tmp_path / "ada 2.txt"], "1,Ada,Bo")
    assert not (tmp_path / "out/decklists.json").exists()


def test_nobody_is_asked_for_the_log_of_a_forfeit(tmp_path):
    assert findings(tmp_path, log(1, STORY), "1,Ada,Bo,2-1\n1,Cy,Di,Cy wins by forfeit") == {}


def test_a_list_that_may_be_misread_is_pointed_out(tmp_path):
    (tmp_path / "ada.txt").write_text(DECK.replace("4 Llanowar Elves", "Llanowar Elves\n1 Lanowar Elf"))
    (tmp_path / "p.csv").write_text("1,Ada,Bo")
    options = mtgo2mtgr.Options(pairings=tmp_path / "p.csv")
    summary = mtgo2mtgr.update_archive([log(1, STORY), tmp_path / "ada.txt"], tmp_path / "out", options)
    assert [finding.message for finding in summary.findings[:2]] == [
        "Ada's list has 57 cards in its main deck.",
        "Ada's list has names that the card data lacks: Lanowar Elf.",
    ]
