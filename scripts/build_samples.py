"""Builds sample_logs/. The players and their games are made up.

python scripts/build_samples.py
"""

import datetime as dt
from pathlib import Path

from logwriter import ClientLog, game_log

STORIES = Path(__file__).with_name("stories")
SAMPLES = Path(__file__).resolve().parent.parent / "sample_logs"
BEST_OF_THREE = "5a3b1e00-0000-4000-8000-000000000001"
CLIENT_MATCH = "5a3b1e00-0000-4000-8000-000000000002"

FOX = "ember_fox"
WARDEN = "Moss.Warden"
_HAND = ("Mountain", "Mountain", "Mountain", "Raging Goblin", "Lightning Bolt", "Shock", "Lava Spike")


class Duel(ClientLog):
    """The steps of a game, as MTGO would log them."""

    def held(self, name: str) -> int:
        return next(oid for oid, obj in self.objects.items() if (obj.name, obj.zone) == (name, "hand"))

    def turn(self, seat: int, draws: str | None) -> None:
        self.round += seat == 0 and draws is not None
        self.active = seat
        self.step = "upkeep"
        for obj in self.objects.values():
            obj.more = {k: v for k, v in obj.more.items() if k != "damage" and (k != "tapped" or obj.seat != seat)}
        self.say(f"Turn {self.round}: {self.players[seat]}")
        self.show()
        self.say(f"{self.players[seat]} " + ("skips their draw step." if draws is None else "draws a card."))
        if draws is not None:
            self.new(draws, "hand", seat, "library")
        self.step = "precombat-main"
        self.show()

    def _from_hand(self, seat: int, name: str, zone: str, **more: int) -> int:
        return self.new(name, zone, seat, "hand", **more) if seat else self.move(self.held(name), zone, **more)

    def play(self, name: str) -> int:
        oid = self._from_hand(self.active, name, "battlefield")
        self.say(f"{self.players[self.active]} plays [{name} {oid}].")
        self.show()
        return oid

    def cast(self, seat: int, name: str, lands: list[int], target: int | None = None) -> int:
        for land in lands:
            self.objects[land].more["tapped"] = 1
            self.show(seat, paying=True)
        oid = self._from_hand(seat, name, "stack", **({} if target is None else {"first_target": target}))
        targeting = "" if target is None else f" targeting {self._name_of(target)}"
        self.say(f"{self.players[seat]} casts [{name} {oid}]{targeting}.")
        self.show(1 - seat)
        return oid

    def _name_of(self, oid: int) -> str:
        """The players have the ids 0 and 1."""
        return self.players[oid] if oid < 2 else f"[{self.objects[oid].name} {oid}]"

    def resolve(self, oid: int, zone: str) -> int:
        oid = self.move(oid, zone)
        self.show()
        return oid

    def attack(self, attacker: int, damage: int) -> None:
        defender = 1 - self.active
        obj = self.objects[attacker]
        self.step = "declare-attackers"
        obj.more |= {"tapped": 1, "attacking": 1, "attack-target": defender}
        self.say(f"{self.players[defender]} is being attacked by [{obj.name} {attacker}]")
        self.show()
        del obj.more["attacking"], obj.more["attack-target"]
        self.life[defender] -= damage
        self.step = "postcombat-main"
        self.show()


def client_game(log: Duel) -> Duel:
    first, second = log.players
    log.deck(["Mountain"] * 20 + ["Raging Goblin", "Lightning Bolt", "Shock", "Lava Spike"] * 10)
    log.say(f"{first} rolled a 6.", f"{second} rolled a 3.", f"{first} joined the game.", f"{second} joined the game.")
    log.show()
    log.say(f"{first} chooses to play first.")
    for name in _HAND:
        log.new(name, "hand", 0, "library")
    for _ in _HAND:
        log.new("", "hand", 1, "library")
    log.show()
    log.say(f"{first} begins the game with seven cards in hand.", f"{second} begins the game with seven cards in hand.")
    log.turn(0, None)
    mountains = [log.play("Mountain")]
    goblin = log.resolve(log.cast(0, "Raging Goblin", mountains), "battlefield")
    log.attack(goblin, 1)
    log.turn(1, "")
    forests = [log.play("Forest")]
    elves = log.resolve(log.cast(1, "Llanowar Elves", forests), "battlefield")
    log.say("have fun", speaker=100)
    log.turn(0, "Lava Spike")
    mountains.append(log.play("Mountain"))
    log.move(log.cast(0, "Shock", mountains[:1], elves), "graveyard")
    log.resolve(elves, "graveyard")
    spike = log.cast(0, "Lava Spike", mountains[1:], 1)
    log.life[1] -= 3
    log.resolve(spike, "graveyard")
    log.attack(goblin, 1)
    log.turn(1, "")
    forests.append(log.play("Forest"))
    bears = log.resolve(log.cast(1, "Grizzly Bears", forests), "battlefield")
    log.turn(0, "Mountain")
    log.play("Mountain")
    log.move(log.cast(0, "Lightning Bolt", mountains[:1], bears), "graveyard")
    log.resolve(bears, "graveyard")
    log.attack(goblin, 1)
    log.say(f"{second} has conceded from the game.", f"{first} wins the game.")
    log.end(winner=0)
    return log


def samples() -> dict[str, bytes]:
    story = (STORIES / "best-of-three.txt").read_text(encoding="utf-8")
    return {
        f"Match_GameLog_{BEST_OF_THREE}.dat": game_log(story, BEST_OF_THREE, pace=7),
        "mtgo.log": client_game(Duel((FOX, WARDEN), CLIENT_MATCH, start=dt.datetime(2026, 3, 14, 20, 15))).data(),
        "pasted.txt": (STORIES / "pasted.txt").read_text(encoding="utf-8").encode(),
    }


if __name__ == "__main__":
    for file, data in samples().items():
        (SAMPLES / file).write_bytes(data)
