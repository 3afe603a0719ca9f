"""Reading logs inside zips."""

import io
import os
import zipfile

from archives import contents, exact_match, match_log, outcomes_of, token

from mtgo2mtgr import Options, update_archive
from mtgo2mtgr.inputs.catalog import Catalog
from mtgo2mtgr.inputs.file_access import Place
from mtgo2mtgr.settings.context import Context


def test_zips_are_read_in_place_and_a_bad_member_stops_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("mtgo2mtgr.limits.GAME_LOG_BYTES", 50_000)
    with zipfile.ZipFile(tmp_path / "logs.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("../../a.dat", match_log(1))
        archive.writestr("huge.dat", match_log(2) + bytes(100_000))
        archive.writestr("Logs/mtgo.log", exact_match(3).client_log)
        archive.writestr("photo.jpg", b"\xff\xd8")
    (tmp_path / "cut.zip").write_bytes((tmp_path / "logs.zip").read_bytes()[:300])
    outcomes = outcomes_of([tmp_path / "cut.zip", tmp_path / "logs.zip"], tmp_path / "out")
    failures = {os.path.basename(each.inputs[0]): each.message for each in outcomes if each.status == "failed"}
    assert "limit" in failures.pop("huge.dat")
    assert "damaged" in failures.pop("cut.zip")
    assert not failures
    assert set(contents(tmp_path)) == {f"out/Match_{token(number)}.mtgr" for number in (1, 3)}


def zipped(**members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_a_zip_in_a_zip_is_read_one_member_at_a_time(tmp_path):
    inner = zipped(**{f"m{number}": match_log(number) for number in range(3)})
    (tmp_path / "a.zip").write_bytes(zipped(inner=inner, deep=zipped(deeper=inner)))
    outcomes = []
    catalog = Catalog(Context(Options()), outcomes.append)
    catalog.add_all(tmp_path / "a.zip")
    places = [source.place for [source] in catalog.sources.values()]
    assert places == [Place(Place(Place(str(tmp_path / "a.zip")), 0), number) for number in range(3)]
    assert outcomes[0].inputs[0].endswith("a.zip/deep/deeper")
    assert "limit of 2" in outcomes[0].message
    assert update_archive(tmp_path / "a.zip", tmp_path / "out").written == 3
