"""The pseudonyms of `--anonymize`, and their key."""

from archives import match_log, write_match

import mtgo2mtgr


def test_pseudonyms_depend_on_a_key_that_stays_outside(run, tmp_path):
    def players(key):
        return next(mtgo2mtgr.convert(match_log(1), mtgo2mtgr.Options(anonymize=True, key=tmp_path / key))).players

    assert players("a") == players("a") != players("b")
    result = run("convert", write_match(tmp_path, 1), "-o", tmp_path, "--anonymize", "--key", tmp_path / "a")
    assert result.exit_code == 2
    assert "would be published" in result.stderr
