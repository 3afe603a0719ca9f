"""The inputs of the two users: a player's MTGO folders, and the entries of a 64-player event."""

import datetime as dt
import os
import random
import shutil
import sys
import time
import uuid
import zipfile

from build_samples import Duel, client_game
from logwriter import START, game_log, pack_records
from stories import short_game

from mtgo2mtgr import update_archive


def token(number):
    return str(uuid.UUID(int=random.Random(number).getrandbits(128)))


def match_log(number, winner="Ada", loser="Bo", games=2):
    story = "".join(short_game(winner, loser, rolls=not game) for game in range(games))
    return game_log(story, token(number), START + dt.timedelta(hours=number))


def write_match(folder, number, *arguments, **keywords):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"Match_GameLog_{token(number)}.dat"
    path.write_bytes(match_log(number, *arguments, **keywords))
    return path


def exact_match(number, players=("Ada", "Bo")):
    """One game as the client log has it, and as the game log does."""
    log = client_game(Duel(players, token(number), match=number, game=number))
    return log.data(), pack_records(log.narration, token(number))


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
            write_match(folder, number, *[("Ada", f"Foe{number}"), (f"Foe{number}", "Ada")][number % 2])
        (folder / "user_settings").write_bytes(b"\0\1\2")
    client, narration = exact_match(99)
    (folder / f"Match_GameLog_{token(99)}.dat").write_bytes(narration)
    logs = apps / "K1" / "K2" / "mtgo..tion_2" / "Logs"
    logs.mkdir(parents=True)
    (logs / "mtgo.log").write_bytes(client)
    return logs / "mtgo.log"


def card_data(folder):
    source = folder / "CardDataSource"
    source.mkdir(parents=True)
    (source / "CARDNAME_STRING.xml").write_text("<CARDNAME_STRING_ITEMS/>")
    return source


def upgrade(apps):
    """MTGO's data moves to the new version's folder, and the old versions go. Returns the new client log's path."""
    versions = apps / "Data" / "K1" / "K2"
    shutil.copytree(versions / "mtgo..tion_2", versions / "mtgo..tion_3")
    for old in list(apps.glob("**/mtgo..tion_[012]")):
        # On Windows a folder that anyone is listing just then lingers until they have finished.
        until(lambda old=old: shutil.rmtree(old, ignore_errors=True) or not old.exists())
    (logs := apps / "K1" / "K2" / "mtgo..tion_3" / "Logs").mkdir(parents=True)
    return logs / "mtgo.log"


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


def contents(folder):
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
    update_archive(inputs, folder, *options, on_outcome=outcomes.append, **keywords)
    return outcomes
