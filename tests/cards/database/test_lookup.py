"""Finding a card by its name or id, in the built-in table and in the user's card data."""

import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from build_cards import compiled, rows_from
from hypothesis import given
from hypothesis import strategies as st
from logwriter import catalog_id
from stories import convert, play

import mtgo2mtgr
from mtgo2mtgr.cards.database.lookup import EMBEDDED, Cards
from mtgo2mtgr.cards.database.table import Table, encode_table
from mtgo2mtgr.cards.effects import Token

CARDS = Cards()
NEW_CARD = {
    "name": "Test Zap", "layout": "normal", "type_line": "Instant", "mana_cost": "{R}", "mtgo_id": catalog_id("Forest"),
    "oracle_text": "Test Zap deals 7 damage to any target.",
}  # fmt: skip


def test_a_card_is_found_by_a_face_another_spelling_or_its_id():
    card, face = CARDS.named("Insectile Aberration")
    assert card.name == "Delver of Secrets // Insectile Aberration"
    assert face.power == 3
    assert face.keywords == ("flying",)
    assert card.faces[0].keywords == ()
    assert CARDS.named("Fire/Ice")[0].name == "Fire // Ice"
    assert CARDS.named("Lorien Revealed")[0].name == "Lórien Revealed"
    assert CARDS.name_of(27803) == "Lightning Bolt"
    assert CARDS.named("No Such Card")[1].types == "?"


def test_the_effect_that_makes_a_token_tells_which_it_is():
    face = CARDS.token("Elemental", Token(("red", "elemental", "creature"), (3, 1), ("trample",)))[1]
    assert face.power == 3
    assert face.toughness == 1
    assert face.keywords == ("trample",)
    assert CARDS.token("Elemental")[1].power is None


def test_the_embedded_table_is_what_the_script_builds_and_has_no_rules_text(shared):
    rows = rows_from(shared / "cards/default-cards.jsonl.gz")
    table = Table.open(EMBEDDED)
    for key in sorted(rows)[::53]:
        assert table.get(key) == compiled(rows[key]), "run scripts/build_cards.py"
    assert b"damage to any target" not in gzip.decompress(EMBEDDED.read_bytes())


@given(st.dictionaries(st.text("ab ,é", max_size=4).map("N{}".format), st.integers()), st.text("ab ,é", max_size=4))
def test_the_table_finds_exactly_its_rows(rows, other):
    table = Table(gzip.decompress(encode_table(rows)))
    assert {key: table.get(key) for key in [*rows, "N" + other]} == {"N" + other: None} | rows


@pytest.mark.parametrize("packing", [lambda row: gzip.compress(row.encode()), lambda row: f"[\n{row}\n]".encode()])
def test_the_users_data_supplies_newer_cards(tmp_path, packing):
    (tmp_path / "bulk").write_bytes(packing(json.dumps(NEW_CARD)))
    assert play("Ada casts [Test Zap] targeting Bo.", cards=tmp_path / "bulk").life("Bo") == 13


def test_a_cache_of_the_first_release_is_rebuilt_without_a_word(tmp_path, own_folders, run, samples):
    (tmp_path / "bulk").write_text(json.dumps(NEW_CARD))
    Cards([tmp_path / "bulk"]).named("Test Zap")
    [cache] = (own_folders / "cache").iterdir()
    cache.write_bytes(gzip.compress(b'\0mtgo2mtgr cards 1\nNTest Zap\t["Test Zap","normal",[["Test Zap"]]]\n'))
    result = run("convert", samples, "-o", tmp_path, "--cards", tmp_path / "bulk")
    assert result.exit_code == 0
    assert result.stderr == ""
    assert Table.open(cache).get("NTest Zap")["name"] == "Test Zap"


def test_a_bulk_file_is_indexed_once(tmp_path, monkeypatch):
    (tmp_path / "bulk").write_text(json.dumps(NEW_CARD))
    assert Cards([tmp_path / "bulk"]).named("Test Zap")[1].mana_value == 1
    monkeypatch.delattr("mtgo2mtgr.cards.database.scryfall.table_rows")
    assert Cards([tmp_path / "bulk"]).name_of(NEW_CARD["mtgo_id"]) == "Test Zap"


def test_the_install_beside_the_logs_names_cards(tmp_path, samples):
    source = tmp_path / "Apps/2.0/Data/x/y/mtgo..tion_1/Data/CardDataSource"
    logs = tmp_path / "Apps/2.0/a/b/mtgo..tion_1/Logs"
    for folder in (source, logs):
        folder.mkdir(parents=True)
    (source / "CARDNAME_STRING.xml").write_text(
        '<T><CARDNAME_STRING_ITEM id="k">Wrath of God</CARDNAME_STRING_ITEM></T>'
    )
    (source / "client_A.xml").write_text(
        '<CardSet id="A"><DigitalObject DigitalObjectCatalogID="DOC_5"><CARDNAME_STRING id="k"/></DigitalObject>'
        '<DigitalObject DigitalObjectCatalogID="DOC_6"><CLONE_ID value="5"/><IS_FOIL/></DigitalObject></CardSet>'
    )
    deck = b'20:15:00 [INF] (Twitch Info|Username: x Deck Used in Game ID: 800001) [{"CatalogId":6,"Quantity":2,'
    lines = (samples / "mtgo.log").read_bytes().split(b"\n")
    (logs / "mtgo.log").write_bytes(b"\n".join([deck + b'"InSideboard":false}]', *lines[2:]]))
    assert '  main 2 "Wrath of God"\n' in convert(logs).text
    assert "  main 2 ? src mtgo:6\n" in convert((logs / "mtgo.log").read_bytes()).text


@pytest.fixture
def scryfall():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append(self.headers)
            listing = json.dumps({"jsonl_download_uri": f"{server.url}/file"}).encode()
            self.send_response(server.status)
            self.end_headers()
            self.wfile.write(listing if self.path == "/bulk-data/default_cards" else server.file)

        def log_message(self, *arguments):
            pass

    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.url = f"http://127.0.0.1:{server.server_port}"
    server.requests = []
    server.status = 200
    server.file = gzip.compress(json.dumps(NEW_CARD).encode())
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def test_cards_update_fetches_the_data_and_names_the_program(scryfall, run):
    assert "downloaded" in run("cards", "update", "--api", scryfall.url).stdout
    assert {(each["User-Agent"], each["Accept"]) for each in scryfall.requests} == {
        (f"mtgo2mtgr/{mtgo2mtgr.__version__}", "*/*")
    }
    assert play("Ada casts [Test Zap] targeting Bo.").life("Bo") == 13
    assert "less than a day old" in run("cards", "update", "--api", scryfall.url).stdout
    assert len(scryfall.requests) == 2


def test_a_failed_update_keeps_the_earlier_data(scryfall):
    path, _ = mtgo2mtgr.update_cards(api=scryfall.url)
    good = scryfall.file
    scryfall.file = scryfall.file[:-9]
    with pytest.raises(mtgo2mtgr.Error, match="damaged"):
        mtgo2mtgr.update_cards(api=scryfall.url, force=True)
    scryfall.status = 429
    with pytest.raises(mtgo2mtgr.Error, match="429; wait"):
        mtgo2mtgr.update_cards(api=scryfall.url, force=True)
    assert path.read_bytes() == good
    assert not list(path.parent.glob("*tmp"))
