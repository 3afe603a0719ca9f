"""`view` and `export` read whatever parses, and replace only what they wrote."""

import pytest
from archives import exact_match, match_log, token

import mtgo2mtgr


@pytest.fixture
def replay():
    return next(mtgo2mtgr.convert(match_log(1))).text.encode()


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data[:-1],
        lambda data: data + b"\n",
        lambda data: data.decode().encode("utf-16"),
        lambda data: data.replace(b"play from hand", b"play from exile"),
        lambda data: data.replace(b"0:00 pregame", b"0:09 pregame"),
    ],
)
def test_what_parses_is_read_with_one_warning(run, tmp_path, replay, change):
    path = tmp_path / "a.mtgr"
    path.write_bytes(change(replay))
    assert run("validate", path).exit_code == 1
    for command in ("view", "export"):
        result = run(command, path, "-o", tmp_path / command)
        assert result.exit_code == 0
        assert result.stderr.count("warning: ") == 1
    with pytest.warns(UserWarning, match="a.mtgr"):
        assert [game.winner for game in mtgo2mtgr.load(path)] == ["Ada", "Ada"]


@pytest.mark.parametrize("log", [match_log(1), exact_match(1).client_log, b"[20:02] Ada plays Forest."], ids=len)
@pytest.mark.parametrize("command", ["view", "export"])
def test_a_log_is_to_be_converted_first(run, tmp_path, log, command):
    result = run(command, "-", "-o", tmp_path, stdin=log)
    assert result.exit_code == 1
    assert "convert it first" in result.stderr


@pytest.mark.parametrize(
    ("command", "output", "theirs"),
    [("view", "", "index.html"), ("view", "me.html", "me.html"), ("view", "", f"Match_{token(1)}.html"),
     ("export", "", "games.csv")],
)  # fmt: skip
def test_nobody_elses_file_is_replaced(run, tmp_path, command, output, theirs):
    mtgo2mtgr.update_archive([match_log(1), match_log(2)], tmp_path / "in")
    assert [run(command, tmp_path / "in", "-o", tmp_path / output).exit_code for _ in range(2)] == [0, 0]
    (tmp_path / theirs).write_text("<!doctype html>mine")
    result = run(command, tmp_path / "in", "-o", tmp_path / output)
    assert result.exit_code == 1
    assert (tmp_path / theirs).read_text() == "<!doctype html>mine"
    assert theirs in result.stderr


@pytest.mark.parametrize("one_file", [False, True])
def test_a_site_loses_the_pages_of_an_earlier_run(tmp_path, one_file):
    site = tmp_path / "site"
    mtgo2mtgr.update_archive([match_log(1, "Alder"), match_log(2, "Alder")], tmp_path / "real")
    mtgo2mtgr.update_archive(match_log(1, "Alder"), tmp_path / "hidden", mtgo2mtgr.Options(anonymize=True))
    mtgo2mtgr.write_pages([tmp_path / "real"], site)
    (site / "Match_rules.html").write_text("mine")
    mtgo2mtgr.write_pages(list((tmp_path / "hidden").glob("*.mtgr")) if one_file else [tmp_path / "hidden"], site)
    pages = [page.read_text("utf-8") for page in site.iterdir()]
    assert len(pages) == 3
    assert "mine" in pages
    assert "Alder" not in "".join(pages)
