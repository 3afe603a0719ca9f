import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from build_cards import compiled
from hypothesis import given
from hypothesis import strategies as st
from logwriter import catalog_id
from stories import convert, tell

import mtgo2mtgr
from mtgo2mtgr.cards.abilities import compile_text
from mtgo2mtgr.cards.lookup import EMBEDDED, Cards
from mtgo2mtgr.cards.model import Effect
from mtgo2mtgr.cards.scryfall import read_bulk_file, table_rows
from mtgo2mtgr.cards.table import Table, encode_table

CARDS = Cards()
NEW_CARD = {
    "name": "Test Zap", "layout": "normal", "type_line": "Instant", "mana_cost": "{R}", "mtgo_id": catalog_id("Forest"),
    "oracle_text": "Test Zap deals 7 damage to any target.",
}  # fmt: skip


def test_names_faces_and_ids():
    card, face = CARDS.named("Insectile Aberration")
    assert (card.name, face.power, face.keywords) == ("Delver of Secrets // Insectile Aberration", 3, ("flying",))
    assert card.faces[0].keywords == ()
    assert CARDS.named("Fire/Ice")[0].name == "Fire // Ice"
    assert CARDS.named("Lorien Revealed")[0].name == "Lórien Revealed"
    assert CARDS.name_of(27803) == "Lightning Bolt"
    assert CARDS.named("No Such Card")[1].types == "?"


def test_the_effect_that_makes_a_token_tells_which_it_is():
    face = CARDS.token("Elemental", Effect("token", what="red elemental creature", detail="3/1,trample"))[1]
    assert (face.power, face.toughness, face.keywords) == (3, 1, ("trample",))
    assert CARDS.token("Elemental")[1].power is None


def test_the_embedded_table_is_what_the_script_builds_and_has_no_rules_text(shared):
    rows = table_rows(read_bulk_file(shared / "cards/default-cards.jsonl.gz"))
    table = Table.open(EMBEDDED)
    for key in sorted(rows)[::7]:
        assert table.get(key) == compiled(rows[key]), "run scripts/build_cards.py"
    assert b"damage to any target" not in gzip.decompress(EMBEDDED.read_bytes())


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("Zap deals 2 damage to any target and you gain 2 life.",
         [Effect("damage", "target", 2, "any"), Effect("gain", "you", 2)]),
        ("Destroy all nonartifact creatures.", [Effect("destroy", "each", 1, "!artifact creature")]),
        ("Each opponent sacrifices two lands.", [Effect("sacrifice", "opponent", 2, "land")]),
        ("Target Elf gets +1/+3 and gains reach until end of turn.", [Effect("pump", "target", 1, "elf", "reach", 3)]),
        ("You lose 1 life for each Swamp you control.", [Effect("lose", "you", "count:battlefield:swamp yours")]),
        ("Search your library for a Gate card, put it onto the battlefield tapped, then shuffle.",
         [Effect("search", "you", 1, "gate", "battlefield tapped")]),
    ],
)  # fmt: skip
def test_templates(text, effects):
    assert list(compile_text(text, "Zap", is_spell=True)[1][0].effects) == effects


WORDS = "destroy exile target each two x creature deals damage to gets +1/+1 when , . : — if unless you may".split()


@given(st.lists(st.sampled_from([*WORDS, "\n", "{T}", "•", '"', "("])).map(" ".join), st.booleans())
def test_any_rules_text_compiles(text, is_spell):
    _, abilities, statics = compile_text(text, "Zap", is_spell)
    assert all(isinstance(effect, Effect) for ability in abilities for effect in (*ability.effects, *statics))


@given(st.dictionaries(st.text("ab ,é", max_size=4).map("N{}".format), st.integers()), st.text("ab ,é", max_size=4))
def test_the_table_finds_exactly_its_rows(rows, other):
    table = Table(gzip.decompress(encode_table(rows)))
    assert {key: table.get(key) for key in [*rows, "N" + other]} == {"N" + other: None} | rows


@pytest.mark.parametrize("packing", [lambda row: gzip.compress(row.encode()), lambda row: f"[\n{row}\n]".encode()])
def test_the_users_data_supplies_newer_cards(tmp_path, packing):
    (tmp_path / "bulk").write_bytes(packing(json.dumps(NEW_CARD)))
    assert tell("Ada casts [Test Zap] targeting Bo.", cards=tmp_path / "bulk").life("Bo") == 13


def test_a_bulk_file_is_indexed_once(tmp_path, monkeypatch):
    (tmp_path / "bulk").write_text(json.dumps(NEW_CARD))
    assert Cards([tmp_path / "bulk"]).named("Test Zap")[1].mana_value == 1
    monkeypatch.delattr("mtgo2mtgr.cards.scryfall.table_rows")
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
    server.url, server.requests, server.status = f"http://127.0.0.1:{server.server_port}", [], 200
    server.file = gzip.compress(json.dumps(NEW_CARD).encode())
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def test_cards_update(scryfall, run):
    assert "downloaded" in run("cards", "update", "--api", scryfall.url).stdout
    assert {(each["User-Agent"], each["Accept"]) for each in scryfall.requests} == {
        (f"mtgo2mtgr/{mtgo2mtgr.__version__}", "*/*")
    }
    assert tell("Ada casts [Test Zap] targeting Bo.").life("Bo") == 13
    assert "less than a day old" in run("cards", "update", "--api", scryfall.url).stdout
    assert len(scryfall.requests) == 2


def test_a_failed_update_keeps_the_earlier_data(scryfall):
    path, _ = mtgo2mtgr.update_cards(api=scryfall.url)
    good, scryfall.file = scryfall.file, scryfall.file[:-9]
    with pytest.raises(mtgo2mtgr.Error, match="damaged"):
        mtgo2mtgr.update_cards(api=scryfall.url, force=True)
    scryfall.status = 429
    with pytest.raises(mtgo2mtgr.Error, match="429; wait"):
        mtgo2mtgr.update_cards(api=scryfall.url, force=True)
    assert path.read_bytes() == good
    assert not list(path.parent.glob("*tmp"))
