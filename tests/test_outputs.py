"""No output changes unnoticed. After a change that is meant, run scripts/outputs.py."""

from corpus import card_stories, real_logs
from outputs import converted, digests, show_differences
from stories import RECORDED


def changed(cases):
    found = digests(converted(cases))
    assert found
    return [name for name in found if found[name] != RECORDED[name]]


def test_the_real_logs_give_the_recorded_replays(shared):
    assert changed(real_logs(shared)) == []


def test_a_part_of_the_cards_gives_the_recorded_replays(shared):
    assert changed(card_stories(shared, range(2))) == []


def test_a_difference_is_shown_without_its_keyframes(capsys):
    before = '0:01     "Bo" life 20 -> 17 by #1\n0:02     player "Bo" life 17 poison 0 library 53'
    assert show_differences({"a": before, "b": ""}, {"a": before.replace("17", "18"), "b": ""}, 5) == 1
    shown = capsys.readouterr().out
    assert '+0:01     "Bo" life 20 -> 18 by #1' in shown
    assert "poison" not in shown
