"""Drafts: reading both of MTGO's records, keeping them, and linking them to matches."""

import pytest
from archives import contents, exported, tags_of, token, watch_once
from histories import PACKS, POOL, draft_entries, draft_log, net_string
from logwriter import game_log
from stories import opening

import mtgo2mtgr
from mtgo2mtgr import Options, update_archive

NAME = "Ada-2026.3.14-77-5-WOEWOEWOE.txt"


def picks(archive):
    return exported(archive, "picks")


def picked(archive):
    return [(row["pack"], row["pick"], row["card"]) for row in picks(archive) if row["picked"]]


def match(cards, number=1):
    casts = "".join(f"Ada casts [{card} {430 + at}].\n" for at, card in enumerate(cards))
    story = f"{opening()}Ada plays [Forest 424].\n{casts}Bo has conceded from the game.\nAda wins the match 1-0\n"
    return game_log(story, token(number))


WHOLE = [(1, number, card) for number, card in enumerate(POOL, 1)]


def test_the_real_drafts_have_45_picks_each(shared, tmp_path):
    assert update_archive(shared / "drafts", tmp_path).drafts == 2
    rows = [row for row in picks(tmp_path) if row["picked"]]
    for draft in {row["draft_id"] for row in rows}:
        numbers = [(row["pack"], row["pick"]) for row in rows if row["draft_id"] == draft]
        assert numbers == [(pack, pick) for pack in (1, 2, 3) for pick in range(1, 16)]


@pytest.mark.parametrize(
    "records",
    [[draft_log()], [draft_log().decode().encode("utf-16")], [draft_entries()], [draft_entries(), draft_log()],
     [draft_log(packs=PACKS[:3]), draft_log(), draft_log(packs=PACKS[:5])]],
    ids=["text", "UTF-16", "mtgo.log", "both", "as it grows"],
)  # fmt: skip
def test_a_draft_is_kept_once_however_it_comes(tmp_path, records):
    for record in records:
        assert update_archive(record, tmp_path).drafts == 1
    assert picked(tmp_path) == WHOLE
    assert [row["card"] for row in picks(tmp_path) if row["came_round"]] == ["Cancel", "Divination"]


def test_a_client_log_that_starts_in_mid_draft_has_every_pick(tmp_path):
    update_archive(draft_entries(first_seen=4), tmp_path)
    assert picked(tmp_path) == WHOLE


def test_the_pack_on_the_screen_is_no_pick(tmp_path):
    update_archive(draft_log() + b"\r\nPack 1 pick 2:\r\n    Shock\r\n", tmp_path)
    assert picked(tmp_path) == WHOLE


@pytest.mark.parametrize(
    ("time", "name", "date"),
    [("3/4/2026 6:00:00 PM", "d.txt", "2026-03-04"), ("04.03.2026 18:00:00", "d.txt", "2026-03-04"),
     ("2026-03-04 18:00", "d.txt", "2026-03-04"), ("04/03/2026 18:00:00", "Ada-2026.3.4-77-5-WOE.txt", "2026-03-04"),
     ("04/03/2026 18:00:00", "d.txt", None)],
)  # fmt: skip
def test_the_day_is_read_as_windows_writes_it_and_is_never_guessed(tmp_path, run, time, name, date):
    (tmp_path / name).write_bytes(draft_log(time))
    result = run("convert", tmp_path / name, "-o", tmp_path / "out", "--timezone", "UTC")
    assert picks(tmp_path / "out")[0]["date"] == date
    assert ("not certain" in result.stderr) == (date is None)


@pytest.mark.parametrize("draft_is_first", [True, False])
def test_a_match_with_the_pools_cards_is_linked_and_is_limited(tmp_path, draft_is_first):
    (tmp_path / NAME).write_bytes(draft_log())
    inputs = [tmp_path / NAME, [match(POOL[:4]), match([*POOL[:4], "Lightning Bolt"], 2)]]
    if not draft_is_first:
        inputs.reverse()
    archive = tmp_path / "out"
    for each in inputs:
        update_archive(each, archive)
    linked = tags_of(archive, 1)
    assert linked["Format"] == "Limited"
    assert linked["LOG_Set"] == "WOE"
    assert linked["Perspective"] == "Ada"
    assert linked["LOG_Draft"] == picks(archive)[0]["draft_id"]
    assert "draft" in linked["LOG_Estimated"]
    assert b"library 33" in contents(archive)[f"Match_{token(1)}.mtgr"]
    assert "LOG_Draft" not in tags_of(archive, 2)
    [run] = mtgo2mtgr.statistics([archive]).reports["runs"].rows
    assert run["deck"] == "WOE draft of 2026-03-14"
    assert run["record"].won == 1


def test_a_match_before_the_draft_is_not_linked(tmp_path):
    update_archive([draft_log("3/15/2026 6:00:00 PM"), match(POOL[:4])], tmp_path)
    assert "LOG_Draft" not in tags_of(tmp_path, 1)


@pytest.mark.parametrize("where", ["convert", "view"])
def test_the_pod_is_anonymized_and_a_public_site_has_no_draft(tmp_path, where):
    for flag in ("anonymize", "public"):
        converting = Options(**{flag: where == "convert"})
        viewing = Options(**{flag: where == "view"})
        update_archive([draft_log(), match(POOL[:4])], tmp_path / flag, converting)
        mtgo2mtgr.write_pages([tmp_path / flag], tmp_path / f"{flag} site", options=viewing)
    [page] = [path.read_text("utf-8") for path in (tmp_path / "anonymize site").glob("Draft_*")]
    assert "Mate" not in page
    assert "Ada" not in page
    assert '"result":"won"' in page
    assert not list((tmp_path / "public site").glob("Draft_*"))
    assert (tmp_path / "public/Drafts").exists() == (where == "view")


@pytest.fixture
def saved_by_mtgo(own_folders):
    """A draft log in the folder that MTGO's settings name, beside a file that is none of ours."""
    drive = own_folders / ".wine/drive_c"
    account = drive / "users/ada/AppData/Local/Apps/2.0/Data/AppFiles/0A1B"
    folder = drive / "Drafts é"
    for path in (account, folder):
        path.mkdir(parents=True)
    named = str(folder) if folder.drive else "C:\\Drafts é"
    (account / "user_settings").write_bytes(
        b"\0\1\x06" + net_string("DraftLogPath") + b"\x06\2\0\0\0" + net_string(named)
    )
    (folder / NAME).write_bytes(draft_log())
    (folder / "diary.txt").write_bytes(match(POOL))


def test_auto_finds_the_draft_logs(saved_by_mtgo, tmp_path, run):
    assert "1 draft." in run("convert", "--auto", "-o", tmp_path).stdout
    assert picked(tmp_path) == WHOLE
    assert not contents(tmp_path)


def test_the_watcher_keeps_drafts_of_both_kinds(saved_by_mtgo, tmp_path):
    (tmp_path / "logs").mkdir()
    (tmp_path / "logs/mtgo.log").write_bytes(draft_entries())
    for paths, archive in ((None, tmp_path / "text"), ([tmp_path / "logs"], tmp_path / "client")):
        watch_once(paths, archive)
        assert picked(archive) == WHOLE
