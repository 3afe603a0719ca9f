"""The reports of `stats --show`, on replays that are written out here."""

import json

import pytest

import mtgo2mtgr
from mtgo2mtgr import Selection, statistics
from mtgo2mtgr.mtgr.values import FIRST_TAGS

HAND = ["Forest", "Forest", "Shock", "Shock", "Opt", "Grizzly Bears", "Duress"]


def game(match, number, result, main, casts="Shock", more=""):
    """Ada's exact replay of one turn, in which she draws Murder."""
    tags = {
        "Mtgr": "0.3.0", "Event": "?", "Site": "MTGO", "Date": f"2026.03.{10 + match}", "Round": "-",
        "Match": f"m{match}", "Game": number, "Format": "Modern", "Player1": "Ada", "Player2": "Bo",
        "Perspective": "Ada", "Result": result, "Player1Archetype": "Burn", "Player2Archetype": "Tron",
        "TimeControl": "1500",
    }  # fmt: skip
    draws = [
        [f'new card #{at} "{card}" owner "Ada" in library', f"#{at} move library -> hand as draw by rule:draw"]
        for at, card in enumerate([*HAND, "Murder"], 1)
    ]
    plays = [*draws.pop(), f'#{HAND.index(casts) + 1} "{casts}" cast from hand']
    plays.append(f'"Ada" priority clock "Ada" {25 - 3 * number}:00 "Bo" 24:00')
    for at in (20, 21):  # one card, which goes back into its library and is drawn again
        plays += [f'new card #{at} "Lembas" owner "Bo" in hand', f'#{at} "Lembas" cast from hand']
        plays.append(f"#{at} move stack -> library by ?")
    lines = ['deck "Ada"', *(f'  main {count} "{card}"' for card, count in main.items())]
    lines += ["pregame", *(f"  {line}" for draw in draws for line in draw)]
    lines += ['turn 1 "Ada"', "  precombat-main", *(f"    {line}" for line in plays)]
    heading = "".join(f'[{name} "{tags[name]}"]\n' for name in dict.fromkeys([*FIRST_TAGS, *tags])) + more
    return heading + "\n" + "".join(f"0:00 {line}\n" for line in lines) + f"{result}\n\n"


@pytest.fixture
def archive(tmp_path):
    """Six matches of two games. Ada loses the first match, on time, and wins the others."""
    before = {"Shock": 4, "Opt": 4}
    after = {"Shock": 4, "Opt": 1, "Duress": 3}
    for match in range(6):
        result = "1-0"
        ending = ""
        if match == 0:
            result = "0-1"
            ending = '[Termination "time forfeit"]\n'
        spell = "Duress" if match < 2 else "Shock"
        text = game(match, 1, result, before) + game(match, 2, result, after, spell, ending)
        (tmp_path / f"{match}.mtgr").write_text(text)
    return tmp_path


def rows(archive, name, **only):
    return statistics([archive], Selection(**only), show=[name], on_warning=lambda warning: None).reports[name].rows


def score(record):
    return record and (record.won, record.lost)


def test_a_card_has_a_record_when_cast_drawn_and_in_the_opening_hand(archive):
    found = {(row["whose"], row["card"]): row for row in rows(archive, "cards")}
    assert {key: [score(row[when]) for when in ("cast", "drawn", "opening_hand")] for key, row in found.items()} == {
        ("own", "Shock"): [(9, 1), (10, 2), (10, 2)],
        ("own", "Duress"): [(1, 1), (10, 2), (10, 2)],
        ("own", "Grizzly Bears"): [(0, 0), (10, 2), (10, 2)],
        ("own", "Opt"): [(0, 0), (10, 2), (10, 2)],
        ("own", "Murder"): [(0, 0), (10, 2), None],
        ("opponent", "Lembas"): [(10, 2), None, None],
    }
    few, enough = (found["own", card]["cast"] for card in ("Duress", "Shock"))
    assert few.too_few is True
    assert few.rate is None
    assert few.interval is None
    assert enough.rate == 0.9


def test_matchups_are_own_decks_by_opposing_archetypes(archive):
    assert [(r["deck"], r["against"], score(r["matches"])) for r in rows(archive, "matchups")] == [
        ("Burn", "Tron", (5, 1))
    ]


def test_the_sideboard_report_says_what_came_in_and_out(archive):
    assert [
        (r["against"], r["change"], r["copies"], r["card"], score(r["games"])) for r in rows(archive, "sideboard")
    ] == [("Tron", "in", 3, "Duress", (5, 1)), ("Tron", "out", 3, "Opt", (5, 1))]


def test_hands_are_counted_by_size_and_by_lands(archive):
    assert [(r["size"], r["lands"], score(r["games"])) for r in rows(archive, "hands")] == [
        (7, None, (10, 2)),
        (7, 2, (10, 2)),
    ]


def test_the_clock_has_the_time_used_and_losses_on_time(archive):
    [clock] = rows(archive, "clock")
    assert clock["minutes"] == 6
    assert clock["their_minutes"] == 1
    assert clock["lost_on_time"] == 1
    assert clock["won_on_time"] == 0


def test_reports_follow_the_filters(archive):
    assert [score(row["games"]) for row in rows(archive, "hands", result="lost")] == [(0, 2), (0, 2)]
    assert rows(archive, "sideboard", sideboard="before") == []


def test_the_opponent_has_no_view_of_the_owners_hand(archive):
    found = statistics([archive], player="Bo", on_warning=lambda warning: None).reports
    assert found["sideboard"].rows == []
    assert found["cards"].exact_matches == 0


def test_a_card_that_returns_to_the_library_is_one_card(archive, run):
    assert "Seen from them in the last replay\n  1 Lembas\n" in run("stats", archive, "--opponent", "bo").stdout


def test_the_command_prints_them_and_says_when_there_are_too_few(archive, run):
    lines = run("stats", archive, "--show", "cards").stdout.splitlines()
    assert "Games by card, from 6 matches, 6 with an exact replay" in lines
    assert any(line.split()[:4] == ["Duress", "1-1", "too", "few"] for line in lines)
    reports = json.loads(run("stats", archive, "--json").stdout)["reports"]
    assert list(reports) == ["runs", "cards", "matchups", "sideboard", "hands", "clock"]
    for name in reports:
        assert run("stats", archive, "--show", name).exit_code == 0
    with pytest.raises(mtgo2mtgr.Error, match="there is no report 'luck'"):
        statistics([archive], show=["luck"])
