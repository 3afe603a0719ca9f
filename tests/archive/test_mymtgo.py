"""Exact replays, and only those, go to MyMTGO's folder."""

import pytest
from archives import client_log_with_a_nameless_card, contents, exact_match, match_log, token

import mtgo2mtgr

NAME = f"Match_{token(1)}.mtgr"


@pytest.fixture
def imports(own_folders):
    (folder := own_folders / "Documents" / "MtgReplay").mkdir(parents=True)
    return folder


def test_only_what_is_exact_from_end_to_end(tmp_path, imports):
    cut_short = exact_match(3)[0][:30_000]
    summary = mtgo2mtgr.update_archive([exact_match(1)[0], match_log(2), cut_short], tmp_path, mymtgo=True)
    assert (summary.matches, summary.for_mymtgo) == (3, 1)
    assert contents(imports) == {NAME: contents(tmp_path)[NAME]}


@pytest.mark.parametrize("name", [NAME, "Match_renamed.mtgr"])
def test_its_own_recording_is_left_alone(tmp_path, imports, name):
    (imports / name).write_bytes(own := f'[Mtgr "0.3.0"]\n[Match "{token(1)}"]\n\n'.encode())
    mtgo2mtgr.update_archive(exact_match(1)[0], tmp_path, mymtgo=True)
    assert contents(imports) == {name: own}


def test_a_thinner_replay_never_replaces_a_richer_one(tmp_path, imports):
    mtgo2mtgr.update_archive(exact_match(1)[0], tmp_path / "a", mymtgo=True)
    mtgo2mtgr.update_archive(exact_match(1)[0], tmp_path / "b", mtgo2mtgr.Options(public=True), mymtgo=True)
    assert contents(imports) == contents(tmp_path / "a")


def test_a_replay_with_a_nameless_card_is_not_handed_over(tmp_path, imports):
    summary = mtgo2mtgr.update_archive(client_log_with_a_nameless_card(1), tmp_path, mymtgo=True)
    assert (summary.unnamed_cards > 0, summary.for_mymtgo, contents(imports)) == (True, 0, {})
