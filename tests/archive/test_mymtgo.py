"""Exact replays, and only those, go to MyMTGO's folder."""

import pytest
from archives import client_log_with_a_nameless_card, contents, exact_match, match_log, token

import mtgo2mtgr

NAME = f"Match_{token(1)}.mtgr"


@pytest.fixture
def imports(own_folders):
    folder = own_folders / "Documents" / "MtgReplay"
    folder.mkdir(parents=True)
    return folder


def test_only_what_is_exact_from_end_to_end_is_handed_over(tmp_path, imports):
    cut_short = exact_match(3).client_log[:30_000]
    summary = mtgo2mtgr.update_archive([exact_match(1).client_log, match_log(2), cut_short], tmp_path, mymtgo=True)
    assert summary.matches == 3
    assert summary.for_mymtgo == 1
    assert contents(imports) == {NAME: contents(tmp_path)[NAME]}


@pytest.mark.parametrize("name", [NAME, "Match_renamed.mtgr"])
def test_its_own_recording_is_left_alone(tmp_path, imports, name):
    own = f'[Mtgr "0.3.0"]\n[Match "{token(1)}"]\n\n'.encode()
    (imports / name).write_bytes(own)
    mtgo2mtgr.update_archive(exact_match(1).client_log, tmp_path, mymtgo=True)
    assert contents(imports) == {name: own}


def test_a_thinner_replay_never_replaces_a_richer_one(tmp_path, imports):
    mtgo2mtgr.update_archive(exact_match(1).client_log, tmp_path / "a", mymtgo=True)
    mtgo2mtgr.update_archive(exact_match(1).client_log, tmp_path / "b", mtgo2mtgr.Options(public=True), mymtgo=True)
    assert contents(imports) == contents(tmp_path / "a")


def test_a_replay_with_a_nameless_card_is_not_handed_over(tmp_path, imports):
    summary = mtgo2mtgr.update_archive(client_log_with_a_nameless_card(1), tmp_path, mymtgo=True)
    assert summary.unnamed_cards > 0
    assert summary.for_mymtgo == 0
    assert contents(imports) == {}
