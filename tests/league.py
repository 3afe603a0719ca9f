"""A league of 16 players and three weekly rounds, with every fault that an organizer meets."""

import datetime as dt
import zipfile

from archives import token
from logwriter import START, game_log
from stories import opening

from mtgo2mtgr import Options
from mtgo2mtgr.inputs.event.sheets import open_sheets
from mtgo2mtgr.settings.context import Context

PLAYERS = [f"Mage_{number:02}" for number in range(16)]
DECK = "52 Forest\n4 Llanowar Elves\n4 Grizzly Bears\n\n15 Naturalize\n"
DEK = (
    '<?xml version="1.0" encoding="utf-8"?><Deck><Cards CatID="1" Quantity="56" Sideboard="false" Name="Forest"/>'
    '<Cards CatID="2" Quantity="4" Sideboard="false" Name="Grizzly Bears"/></Deck>'
)
SHEET_OF_PLAYERS = "Player,Time zone,Name to show,Deck\nmage_00,Asia/Tokyo,Zoë <Zero>,Bear Force\n"


def games(one, other, winners, card="Grizzly Bears"):
    """The story of each game, in which `one` casts the card. `winners` are such as "010"."""
    stories = []
    for number, winner in enumerate(winners):
        won, lost = (one, other) if winner == "0" else (other, one)
        plays = f"{one} plays [Forest {424 + 20 * number}].\n{one} casts [{card} {425 + 20 * number}].\n"
        ending = f"{lost} has conceded from the game.\n{won} wins the game.\n"
        stories.append(opening(one, other, not number) + plays + ending)
    return stories


def log(number, stories, days=0):
    """A match's game log. Its number gives its week, and `days` moves it from there."""
    start = START + dt.timedelta(days=7 * (number // 8 % 3) + days, minutes=number)
    return game_log("".join(stories), token(number), start)


def pair(number):
    round_, table = divmod(number, 8)
    return PLAYERS[table], PLAYERS[8 + (table + round_) % 8]


def league(folder):
    """Match N is table N % 8 of round N // 8 + 1, and its first player wins 2-1 unless a fault says otherwise."""
    sent = {player: {f"{player}.txt": DECK.encode()} for player in PLAYERS}
    rows = ["Round,Table,Player 1,Player 2,Result"]
    for number in range(24):
        one, other = pair(number)
        result = "2-1"
        story = games(one, other, "010", {4: "Shock", 9: "Brand-new Bear"}.get(number, "Grizzly Bears"))
        copies = [log(number, story)] * 2
        if number == 0:  # the loser has made game 3 theirs, and longer
            copies[1] = log(0, [*story[:2], games(one, other, "011")[2] + f"{one} has left the game.\n"])
        elif number == 1:  # the loser has put another card in
            copies[1] = log(1, [story[0].replace("Grizzly Bears", "Black Lotus"), *story[1:]])
        elif number == 2:
            copies = [log(2, games(one, other, "101"))] * 2
        elif number == 3:
            copies = [log(3, story[:2]), log(3, story[1:])]
        elif number == 5:
            result = "1-Feb"
        elif number == 6:
            copies = []
            result = "1-1-1"
        elif number == 23:
            copies = []
            other = "BYE"  # the opponent has dropped
            result = ""
        rows.append(f"{number // 8 + 1},{number % 8 + 1},{one},{other},{result}")
        for player, copy in zip((one, other), copies, strict=False):
            sent[player][f"Match_GameLog_{token(number)}.dat"] = copy
    sent[PLAYERS[0]]["practice.dat"] = log(40, games(*pair(16), "010"), days=-9)
    sent[PLAYERS[1]]["stranger.dat"] = log(41, games(PLAYERS[1], "Visitor", "00"))
    sent[PLAYERS[2]] |= {"old.dat": log(48, games(PLAYERS[2], "Visitor", "00"), days=-90), "list.pdf": b"%PDF\0" * 9}
    del sent[PLAYERS[3]]["Mage_03.txt"], sent[PLAYERS[15]]["Mage_15.txt"]
    sent[PLAYERS[3]]["bears.dek"] = DEK.encode()
    (folder / "entries").mkdir()
    (folder / "entries" / "whose.txt").write_text(DECK)
    for player, files in sent.items():
        send(folder, player, files)
    (folder / "pairings.csv").write_text("\n".join(rows))
    (folder / "players.csv").write_text(SHEET_OF_PLAYERS, "utf-8")
    return sent


def send(folder, player, files):
    with zipfile.ZipFile(folder / "entries" / f"{player}.zip", "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)


def read_sheet(folder, text, **options):
    (folder / "p.csv").write_bytes(text.encode() if isinstance(text, str) else text)
    return open_sheets(Context(Options(pairings=folder / "p.csv", **options))).pairings.read()
