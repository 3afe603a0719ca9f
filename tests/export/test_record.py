"""Each of the owner's matches is in their record once, and nobody else's is."""

import csv
import io
import shutil
import threading
import zipfile

import pytest
from archives import contents, exact_match, match_log, token, write_match

import mtgo2mtgr
from mtgo2mtgr.inputs.saved_decks import account_of


def account_folder(own_folders, player):
    return own_folders / "Apps/2.0/Data/K/mtgo..tion_1/Data/AppFiles" / account_of(player).upper()


def record(archive):
    found = mtgo2mtgr.statistics([archive])
    return found.player, found.matches.won, found.matches.lost, found.of_others


def table(archive, name):
    stream = io.BytesIO()
    mtgo2mtgr.write_table([archive], name, stream)
    return list(csv.DictReader(stream.getvalue().decode("utf-8-sig").splitlines()))


@pytest.fixture
def five_wins(own_folders, run, opened):
    for number in range(5):
        write_match(account_folder(own_folders, "Ada"), number, "Ada", f"Foe{number}")
    run("start", stdin="n\n")
    return mtgo2mtgr.default_folder()


def test_a_match_that_was_only_watched_is_kept_apart(five_wins, own_folders, run):
    for number in range(10, 17):
        write_match(account_folder(own_folders, "Ada"), number, f"Star{number}", f"Rival{number}")
    run("start")
    assert record(five_wins) == ("Ada", 5, 0, 7)
    assert "Not counted: 7 matches" in run("stats").stdout
    assert sorted(row["in_record"] for row in table(five_wins, "matches")) == ["false"] * 7 + ["true"] * 5
    assert mtgo2mtgr.statistics([five_wins], player="Star10").matches.won == 1


@pytest.mark.parametrize("dropped", ["a game log", "a client log", "a larger account's folder"])
def test_a_friends_logs_are_kept_apart(five_wins, tmp_path, run, dropped):
    count = 8 if "folder" in dropped else 1
    folder = tmp_path / account_of("Cy").upper() if "folder" in dropped else tmp_path
    for number in range(count):
        write_match(folder, 20 + number, f"Di{number}", "Cy")
    if dropped == "a client log":
        (tmp_path / f"Match_GameLog_{token(20)}.dat").unlink()
        (tmp_path / "mtgo.log").write_bytes(exact_match(20, ("Cy", "Di")).client_log)
    assert run("start", tmp_path).exit_code == 0
    assert record(five_wins) == ("Ada", 5, 0, count)


def test_a_friends_log_of_a_match_against_the_owner_counts_from_the_owners_seat(five_wins, tmp_path, run):
    (tmp_path / "mtgo.log").write_bytes(exact_match(20, ("Cy", "Ada")).client_log)
    run("start", tmp_path)
    found = mtgo2mtgr.statistics([five_wins])
    assert found.games.won == 10
    assert found.games.lost == 1
    assert found.of_others == 0
    assert found.other_accounts == []


def test_a_second_account_on_this_computer_is_the_owners_too(five_wins, own_folders, run):
    write_match(account_folder(own_folders, "Alt"), 30, "Foe", "Alt")
    run("start")
    assert record(five_wins) == ("Ada", 5, 1, 0)


@pytest.mark.parametrize("fuller_name", [f"Match_{token(1)}.mtgr", f"Match_{token(1)} (conflicted copy).mtgr"])
def test_of_a_sync_tools_two_copies_the_finished_one_counts(tmp_path, fuller_name):
    archive = tmp_path / "out"
    archive.mkdir()
    [whole] = mtgo2mtgr.convert(match_log(1))
    [unfinished] = mtgo2mtgr.convert(match_log(1)[:-150])
    for name in (f"Match_{token(1)}.mtgr", f"Match_{token(1)} (conflicted copy).mtgr"):
        (archive / name).write_bytes(unfinished.text.encode())
    (archive / fuller_name).write_bytes(whole.text.encode())
    assert record(archive) == ("Ada", 1, 0, 0)
    assert len(table(archive, "matches")) == 1
    assert [row["winner"] for row in table(archive, "games")] == ["Ada", "Ada"]
    sheet = tmp_path / "p.csv"
    sheet.write_text("Round,Player 1,Player 2\n1,Ada,Bo\n")
    mtgo2mtgr.write_pages([archive], tmp_path / "site", options=mtgo2mtgr.Options(pairings=sheet))
    with zipfile.ZipFile(tmp_path / "site/replays.zip") as download:
        assert list(map(download.read, download.namelist())) == [whole.text.encode()]


def test_two_exports_to_one_folder_take_turns(tmp_path):
    mtgo2mtgr.update_archive([match_log(1), match_log(2)], tmp_path / "two")
    shutil.copytree(tmp_path / "two", tmp_path / "one")
    (tmp_path / "one" / next(iter(contents(tmp_path / "one")))).unlink()
    counts = []

    def export_the_other():
        counts.append(mtgo2mtgr.export_tables([tmp_path / "one"], tmp_path / "tables")["matches"])

    def start_the_other(done, _total):
        if done == 1:
            other.start()
            other.join(0.5)

    other = threading.Thread(target=export_the_other)
    assert mtgo2mtgr.export_tables([tmp_path / "two"], tmp_path / "tables", on_progress=start_the_other)["matches"] == 2
    other.join()
    assert counts == [1]
    assert len((tmp_path / "tables/games.csv").read_text().splitlines()) == 1 + 2


@pytest.mark.parametrize(
    ("code", "name", "card_set", "event"),
    [
        ("DHOBHOBHOB", " HOBx3", "HOB", "HOB Draft League"),
        ("DC03C03C03", " Vintage Cube x3", "Vintage Cube", "Vintage Cube Draft League"),
        ("DECLECLECL", "", "ECL", "ECL Draft League"),
        ("S6EOE", "", "EOE", "EOE Sealed League"),
    ],
)
def test_a_code_that_starts_with_d_or_s_is_limited(tmp_path, run, code, name, card_set, event):
    details = f"PlayFormatCd={code}"
    if name:
        details += f"\nGameStructureCd={name}"
    log = exact_match(1).client_log.replace(b"PlayFormatCd=CMODERN", details.encode())
    mtgo2mtgr.update_archive([log, exact_match(2).client_log], tmp_path, mtgo2mtgr.Options(narration_only=True))
    data = contents(tmp_path)[f"Match_{token(1)}.mtgr"]
    [game] = mtgo2mtgr.loads(data)
    assert game.tags["Format"] == "Limited"
    assert game.tags["LOG_Set"] == card_set
    assert game.tags["Event"] == event
    assert b'player "Bo" life 20 poison 0 library 40' in data
    for wanted in ("limited", card_set):
        found = mtgo2mtgr.statistics([tmp_path], mtgo2mtgr.Selection(format=wanted))
        assert [group.name for group in found.by["format"]] == [f"Limited ({card_set})"]


def test_a_limited_match_of_release_020_is_found_too(tmp_path):
    [match] = mtgo2mtgr.convert(exact_match(1).client_log)
    old = match.text.replace('"Modern"', '"HOBx3"').replace("CMODERN", "DHOBHOBHOB")
    (tmp_path / "old.mtgr").write_text(old.replace(f"mtgo2mtgr {mtgo2mtgr.__version__}", "mtgo2mtgr 0.2.0"), "utf-8")
    found = mtgo2mtgr.statistics([tmp_path], mtgo2mtgr.Selection(format="Limited"))
    assert [group.name for group in found.by["format"]] == ["Limited (HOB)"]
