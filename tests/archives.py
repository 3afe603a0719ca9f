"""The inputs of the two users: a player's MTGO folders, and the entries of a 64-player event."""

import datetime as dt
import json
import os
import random
import shutil
import sys
import threading
import time
import uuid
import zipfile
from functools import partial
from typing import NamedTuple

from build_samples import Duel, client_game
from logwriter import START, game_log, pack_records
from stories import short_game

import mtgo2mtgr


def token(number):
    """The tests number their matches, and each number has its own token."""
    return str(uuid.UUID(int=random.Random(number).getrandbits(128)))


def match_log(number, winner="Ada", loser="Bo", games=2):
    """A game log in which the winner wins every game. A higher number is played later."""
    story = "".join(short_game(winner, loser, rolls=not game) for game in range(games))
    return game_log(story, token(number), START + dt.timedelta(hours=number))


def write_match(folder, number, *arguments, **keywords):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"Match_GameLog_{token(number)}.dat"
    path.write_bytes(match_log(number, *arguments, **keywords))
    return path


class BothLogs(NamedTuple):
    """One game as the client log has it, and as the game log does."""

    client_log: bytes
    game_log: bytes


def exact_match(number, players=("Ada", "Bo")):
    log = client_game(Duel(players, token(number), match=number, game=number))
    return BothLogs(log.data(), pack_records(log.narration, token(number)))


def client_log_with_a_nameless_card(number):
    """The deck holds "Unseen Card", which no sentence names."""
    log = client_game(Duel(("Ada", "Bo"), token(number), match=number, game=number))
    log.deck(["Mountain"] * 59 + ["Unseen Card"])
    return log.data()


def players_tree(apps):
    """Ada's 13 matches in three versions' folders. Each update copied the last one; match 99 is in mtgo.log too."""
    for version in range(3):
        folder = apps / "Data" / "K1" / "K2" / f"mtgo..tion_{version}" / "Data" / "AppFiles" / "0A1B"
        for number in range(max(4 * version - 1, 0), 4 * version + 4):
            if number % 2:
                write_match(folder, number, winner=f"Foe{number}", loser="Ada")
            else:
                write_match(folder, number, winner="Ada", loser=f"Foe{number}")
        (folder / "user_settings").write_bytes(b"\0\1\2")
    client, narration = exact_match(99)
    (folder / f"Match_GameLog_{token(99)}.dat").write_bytes(narration)
    logs = apps / "K1" / "K2" / "mtgo..tion_2" / "Logs"
    logs.mkdir(parents=True)
    (logs / "mtgo.log").write_bytes(client)
    return logs / "mtgo.log"


def card_data(folder):
    """An install's folder of card data, with no card in it."""
    source = folder / "CardDataSource"
    source.mkdir(parents=True)
    (source / "CARDNAME_STRING.xml").write_text("<CARDNAME_STRING_ITEMS/>")
    return source


def upgrade(apps):
    """MTGO's data moves to the new version's folder, and the old versions go. Returns the new client log's path."""
    versions = apps / "Data" / "K1" / "K2"
    shutil.copytree(versions / "mtgo..tion_2", versions / "mtgo..tion_3")
    for old in list(apps.glob("**/mtgo..tion_[012]")):
        until(partial(is_removed, old))
    logs = apps / "K1" / "K2" / "mtgo..tion_3" / "Logs"
    logs.mkdir(parents=True)
    return logs / "mtgo.log"


def is_removed(folder):
    """Try to remove a folder. On Windows, one that anyone is listing just then lingers until they have finished."""
    shutil.rmtree(folder, ignore_errors=True)
    return not folder.exists()


def holds(condition):
    """Windows refuses to open a file in the instant in which a watcher renames a newer one over it."""
    try:
        return condition()
    except PermissionError:
        if sys.platform != "win32":
            raise
        return False


def until(condition, seconds=40):
    deadline = time.monotonic() + seconds
    while not holds(condition):
        assert time.monotonic() < deadline
        time.sleep(0.02)


def event(folder, rounds=3):
    """Each player hands in a folder or a zip. Match 0 is missing, some copies are, and some are cut short."""
    players = [f"Mage_{number:02}x" for number in range(64)]
    chance = random.Random(1)
    rows = ["Round;Table;Player 1;Player 2"]
    entries = {player: {} for player in players}
    for number in range(32 * rounds):
        round_, table = divmod(number, 32)
        pair = players[table], players[32 + (table + round_) % 32]
        rows.append(f"{round_ + 1};{table + 1};{pair[1].upper()};{pair[0]}")
        data = match_log(number, *pair)
        copies = chance.choice([(data, data), (data, data), (data[:-150], data), (data, None)])
        for player, copy in zip(pair, copies, strict=True):
            if copy and number:
                entries[player][f"Match_GameLog_{token(number)}.dat"] = copy
    entries[players[5]]["friendly.dat"] = match_log(500, players[5], "Visitor")
    (folder / "entries").mkdir()
    for number, (player, files) in enumerate(entries.items()):
        if number % 2:
            with zipfile.ZipFile(folder / "entries" / f"{player}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
                for name, data in files.items():
                    archive.writestr(f"logs/{name}", data)
        else:
            (folder / "entries" / player).mkdir()
            for name, data in files.items():
                (folder / "entries" / player / name).write_bytes(data)
    (folder / "pairings.csv").write_text("\r\n".join(rows), encoding="utf-8-sig")
    return players


def tags_of(archive, number):
    """The tags of a match's first game."""
    return mtgo2mtgr.load(archive / f"Match_{token(number)}.mtgr")[0].tags


def exported(archive, table):
    """The rows of one table."""
    mtgo2mtgr.export_tables([archive], archive / "tables", to="jsonl")
    lines = (archive / f"tables/{table}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def watch_once(paths, folder, *options):
    """Have a watcher look a single time."""
    stop = threading.Event()
    stop.set()
    return mtgo2mtgr.watch(paths, folder, *options, stop=stop)


def contents(folder):
    """The bytes of each replay, by its path in the folder."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(folder.rglob("*.mtgr"))}


def lose_evidence():
    """As on another computer, or after an earlier release."""
    shutil.rmtree(os.path.join(os.environ["MTGO2MTGR_DATA"], "evidence"), ignore_errors=True)


def double_or_die(numbers, _context):
    """Work for another process, which has to be able to import it."""
    if 5 in numbers:
        os._exit(1)
    return [2 * number for number in numbers]


def outcomes_of(inputs, folder, *options, **keywords):
    outcomes = []
    mtgo2mtgr.update_archive(inputs, folder, *options, on_outcome=outcomes.append, **keywords)
    return outcomes
