"""What is learnt from the rest of a player's disk."""

import datetime as dt
import hashlib
import json
import re
import sys
from pathlib import Path

import pytest
from archives import card_data, contents, exact_match, players_tree, token, write_match
from logwriter import catalog_id, game_log
from stories import convert, short_game

import mtgo2mtgr
from mtgo2mtgr.cards.database.install import mana_symbols, rules_text
from mtgo2mtgr.cards.database.lookup import Cards
from mtgo2mtgr.windows import long_path


def tags_of(inputs, **options):
    return [match.games[0].tags for match in mtgo2mtgr.convert(inputs, mtgo2mtgr.Options(**options))]


def test_the_account_folder_names_the_owner_whoever_plays_most(tmp_path):
    folder = tmp_path / hashlib.md5(b"bo").hexdigest().upper()
    write_match(folder, 1, "Ada", "Bo")
    [tags] = tags_of(folder)
    assert tags["Perspective"] == "Bo"
    assert "LOG_Perspective" not in tags


def test_a_guessed_owner_is_marked(tmp_path):
    assert tags_of(write_match(tmp_path, 1, "Cy", "Bo"))[0]["LOG_Perspective"] == "unknown"
    write_match(tmp_path, 2, "Ada", "Bo")
    assert {(tags["Perspective"], tags["LOG_Perspective"]) for tags in tags_of(tmp_path)} == {("Bo", "guessed")}


def entry(subject, message=None):
    return f"19:00:00 [INF] ({subject}) {json.dumps(message, separators=(',', ':')) if message else ''}\n".encode()


def tournament_log():
    deck = [{"CatalogID": catalog_id("Mountain"), "Quantity": 60, "InSideboard": False}]
    start = "2026-07-04T18:59:57.0480000-05:00"
    return b"".join([
        entry("X|EventSyncData_t", {"EventID": 77, "Description": "Modern Challenge 64"}),
        entry("X|FlsTournamentRoundInfoMessage", {"Round": {"Matches": [{"StartDate": start}]}}),
        entry("X|FlsTournamentDeckRespMessage",
              {"TournamentID": 77, "DeckCards": deck, "DeckName": 'My "Burn"', "ReturnCode": 0}),
        exact_match(1).client_log.replace(b"PlayFormatCd=", b"Description=Tournament:77 Round:3\nPlayFormatCd="),
    ])  # fmt: skip


def test_the_event_deck_date_and_zone_outlast_the_client_log(tmp_path):
    mtgo2mtgr.update_archive(tournament_log(), tmp_path)
    [(name, data)] = contents(tmp_path).items()
    (tmp_path / name).unlink()
    mtgo2mtgr.update_archive([], tmp_path)
    assert contents(tmp_path) == {name: data}
    tags = mtgo2mtgr.loads(data.decode())[0].tags
    expected = {"Event": "Modern Challenge 64", "Round": "3", "Date": "2026.07.05", "UTCTime": "00:30:03"}
    assert expected.items() <= tags.items()
    assert "date" not in tags.get("LOG_Estimated", "")
    assert rb'deck "Ada" name "My \"Burn\""' in data
    assert "Burn\\" not in next(mtgo2mtgr.convert(tournament_log(), mtgo2mtgr.Options(public=True))).text


def test_league_matches_are_counted_from_the_join():
    def match(number):
        return (
            entry(f"Leagues|HandleFlsLeagueMatchStarted) LeagueId=9, MatchId={number}, ")
            + exact_match(number).client_log
        )

    join = entry("DEFAULT|) Send Class: FlsLeagueUserJoinReqMessage")
    found = sorted(tags_of(match(1) + join + match(2) + match(3) + join + match(4)), key=lambda t: t["MTGO_MatchId"])
    runs = [(tags["MTGO_LeagueId"], tags.get("LOG_LeagueRun"), tags.get("LOG_LeagueMatch")) for tags in found]
    assert runs == [("9", None, None), ("9", "2", "1"), ("9", "2", "2"), ("9", "4", "1")]


def test_a_real_log_dates_itself(shared):
    [tags] = tags_of((shared / "logs/client/two-short-games.log").read_bytes())
    assert tags["Date"] == "2026.03.18"
    assert tags["UTCTime"] == "12:25:49"
    assert tags["LOG_LeagueMatch"] == "1"


def with_list(main, side):
    """A client log whose deck is only this list."""
    cards = [{"CatalogId": catalog, "Quantity": count, "InSideboard": False} for catalog, count in main.items()]
    cards += [{"CatalogId": catalog, "Quantity": count, "InSideboard": True} for catalog, count in side.items()]
    lines = [
        line for line in exact_match(1).client_log.splitlines(True) if not re.search(rb":\[\d+,\d+,0,0,82,18,", line)
    ]
    return entry("Twitch Info|Username: Ada Deck Used in Game ID: 1", cards) + b"".join(lines)


def test_the_snapshot_tells_the_sideboarding():
    mountain, shock, bolt = map(catalog_id, ("Mountain", "Shock", "Lightning Bolt"))
    aside = b'"Cards":[{"Id":9,"CatalogID":%d,"Zone":"Sideboard","Owner":0,"Controller":0}' % shock
    log = with_list({mountain: 59, shock: 1}, {bolt: 1}).replace(b'"Cards":[{', aside + b",{")
    text = next(mtgo2mtgr.convert(log.replace(b'"Cards":[]', aside + b"]"))).text
    assert 'main 1 "Lightning Bolt"' in text
    assert 'side 1 "Shock"' in text


def test_another_matchs_narration_names_a_card_of_the_deck(tmp_path):
    (tmp_path / "mtgo.log").write_bytes(with_list({catalog_id("Brand-new Bear"): 60}, {}))
    mtgo2mtgr.update_archive(tmp_path / "mtgo.log", tmp_path / "out")
    assert b"main 60 ? src" in contents(tmp_path / "out")[f"Match_{token(1)}.mtgr"]
    (tmp_path / "other.dat").write_bytes(game_log(played("Brand-new Bear"), token(2)))
    mtgo2mtgr.update_archive([tmp_path / "mtgo.log", tmp_path / "other.dat"], tmp_path / "out")
    assert b'main 60 "Brand-new Bear"' in contents(tmp_path / "out")[f"Match_{token(1)}.mtgr"]


def played(*cards):
    opening, _, ending = short_game("Ada", "Bo").partition("Turn 1: Ada\n")
    casts = "".join(f"Ada casts [{name} {900 + 2 * at}].\n" for at, name in enumerate(cards))
    return f"{opening}Turn 1: Ada\n{casts}{ending.strip().splitlines()[-1]}\n"


def test_a_saved_deck_that_holds_every_card_is_an_estimate(tmp_path):
    cards = ["Shock", "Lightning Bolt", "Lava Spike", "Goblin Guide", "Rift Bolt"]
    (tmp_path / "a.dat").write_bytes(game_log(played(*cards)))
    for name, listed in (("Burn", cards), ("Other", cards[1:])):
        items = "".join(f'<Item CatId="{catalog_id(card)}" Quantity="4"/>' for card in listed)
        (tmp_path / f"grouping {name}.xml").write_text(f'<G Name="{name}" GroupingType="Deck">{items}</G>')
    (tmp_path / "grouping broken.xml").write_text("<G")
    bulk = tmp_path / "cards.json"
    bulk.write_text(json.dumps([{"name": c, "mtgo_id": catalog_id(c)} for c in cards]))
    [match] = mtgo2mtgr.convert(tmp_path, mtgo2mtgr.Options(player="Ada", cards=bulk))
    assert '0:00 deck "Ada" name "Burn" unknown ; estimated\n' in match.text
    assert match.games
    assert mtgo2mtgr.validate(match.text.encode()) == []


@pytest.mark.parametrize(
    ("notation", "cost"),
    [("2R", "{2}{R}"), ("1#gw-#gw-", "{1}{G/W}{G/W}"), ("#2w-#wp-#wup", "{2/W}{W/P}{W/U/P}"), ("cXU", "{12}{X}{U}")],
)
def test_mtgos_notation_of_costs_becomes_mana_symbols(notation, cost):
    assert mana_symbols(notation) == cost


def test_mtgos_markup_becomes_plain_rules_text():
    assert rules_text(r"Choose one @-\n** {WU}, {p}, {T}: @iGo@i") == "Choose one —\n• {W}{U}, {S}, {T}: Go"


def test_a_card_newer_than_the_table_is_understood_from_the_install(tmp_path):
    source = card_data(tmp_path)
    strings = {"CARDNAME_STRING": "Brand-new Bear", "MANA_COST_STRING": "1#gw-", "COLOR": "COLOR_GREEN|COLOR_WHITE",
               "CREATURE_TYPE_STRING0": "Bear", "REAL_ORACLETEXT_STRING": r"Flying\n{T}: Add {GG}."}  # fmt: skip
    for tag, text in strings.items():
        (source / f"{tag.rstrip('0')}.xml").write_text(f'<T><{tag}_ITEM id="{tag}_1">{text}</{tag}_ITEM></T>')
    fields = "".join(f'<{tag} id="{tag}_1"/>' for tag in strings) + '<IS_CREATURE value="1"/>'
    fields += '<CREATURE_TYPE_STRING0_1 value="Warrior"/>'
    (source / "client_A.xml").write_text(
        f'<S><DigitalObject DigitalObjectCatalogID="DOC_5">{fields}</DigitalObject></S>'
    )
    face = Cards([source]).named("Brand-new Bear")[1]
    assert {"bear", "warrior", "green", "white", "flying"} <= face.traits
    assert face.mana_value == 2
    assert face.mana[0].effects[0].amount == 2


def test_long_paths_and_mtgos_libraries_do_no_harm(own_folders, monkeypatch, run):
    local = own_folders / ("x" * 100) / ("y" * 100)
    monkeypatch.setenv("LOCALAPPDATA", str(local))
    log = players_tree(Path(long_path(local / "Apps" / "2.0")))
    (log.parent.parent / "Mtgo.Shared.Logging.dll").write_bytes(b"MZ\0\0" * 99)
    result = run("convert", "--auto")
    assert result.exit_code == 0
    assert "13 matches" in result.stdout
    assert "\\\\?" not in run("find").stdout


@pytest.mark.skipif(sys.platform != "win32", reason="other systems' shells do the expanding")
def test_only_paths_are_expanded(tmp_path, program):
    write_match(tmp_path, 1)
    assert '[Event "$$ ~ *"]' in program("convert", tmp_path / "*.dat", "--stdout", "--event", "$$ ~ *").stdout


@pytest.mark.parametrize(
    ("earlier", "hour", "day"),
    [("20:30", "19", "15"), ("19:35", "19", "14"), ("02:55", "02", "14"), ("09:00", "19", "14")],
    ids=["23 hours of silence", "a clock set back", "the end of daylight saving", "the same day"],
)
def test_the_day_of_a_match_after_a_silence(earlier, hour, day):
    log = f"{earlier}:00 [INF] (Client|idle)\n".encode() + re.sub(rb"(?m)^19", hour.encode(), exact_match(1).client_log)
    assert convert(log, date=dt.date(2026, 3, 14)).games[0].tags["Date"] == f"2026.03.{day}"


@pytest.mark.parametrize("real", [None, "3.4.150.1"])
def test_a_version_of_zeros_is_none(real):
    lines = [f"19:00:00 [INF] (Start|Loaded 'Mtgo.Shared, Version={v}, Culture')\n" for v in ("0.0.0.0", real) if v]
    assert convert("".join(lines).encode() + exact_match(1).client_log).games[0].tags.get("MTGO_Version") == real


def test_a_bots_lines_give_each_match_its_event_and_round():
    text = "".join(
        f"[Gatherling] Event=Weekly 1.0{number}\n[Gatherling] Round={number}\n{short_game(land=land)}"
        for number, land in ((1, "Forest"), (2, "Island"))
    ).encode()
    tags = [match.games[0].tags for match in mtgo2mtgr.convert(text)]
    assert sorted((each["Event"], each["Round"]) for each in tags) == [("Weekly 1.01", "1"), ("Weekly 1.02", "2")]
    assert {each["Event"] for each in tags_of(text, event="Cup")} == {"Cup"}
