"""Stable pseudonyms from a secret key."""

import hmac
import os
import re
from pathlib import Path

from ..errors import Error, explain
from ..files import data_folder, discard, write_temporary
from .options import StrPath

PSEUDONYM = re.compile(r"Player-[0-9a-f]{10}")


def key_path(given: StrPath | None) -> Path:
    return Path(given) if given else data_folder() / "anonymize.key"


def check_key_outside(given: StrPath | None, folder: Path, published: str) -> None:
    if key_path(given).resolve().is_relative_to(folder.resolve()):
        raise Error(f"the key would be published with the {published}; give a --key outside the output folder")


def is_pseudonym(name: str) -> bool:
    return bool(PSEUDONYM.fullmatch(name))


def as_token(digest: bytes) -> str:
    text = digest.hex()
    return "-".join((text[:8], text[8:12], text[12:16], text[16:20], text[20:32]))


class Pseudonyms:
    """Gives each name, token and path a stand-in that only the key leads back from."""

    def __init__(self, key: bytes) -> None:
        self._key = key

    @classmethod
    def load(cls, given: StrPath | None) -> "Pseudonyms":
        """Makes the key if there is none."""
        path = key_path(given)
        try:
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                temporary = write_temporary(path.parent, os.urandom(32).hex().encode() + b"\n", durable=True)
                os.chmod(temporary, 0o600)
                _publish(temporary, path)
            key = path.read_bytes().strip()
        except OSError as error:
            raise Error(f"{path}: {explain(error)}") from error
        if not key:
            raise Error(f"{path}: the key file is empty; delete it, and a new key will be made")
        return cls(key)

    def _digest(self, kind: str, text: str) -> bytes:
        return hmac.digest(self._key, f"{kind}:{text}".encode("utf-8", "backslashreplace"), "sha256")

    def name(self, player: str) -> str:
        return "Player-" + self._digest("player", player.casefold()).hex()[:10]

    def hidden(self, player: str) -> str:
        """The pseudonym for a name that may be one already."""
        return player if is_pseudonym(player) else self.name(player)

    def token(self, token: str) -> str:
        return as_token(self._digest("token", token))

    def label(self, path: str) -> str:
        """File names often hold a player's."""
        return "input-" + self._digest("input", path).hex()[:10]


def _publish(temporary: str, path: Path) -> None:
    """Of two runs that each make a key at once, both must go on with the same one."""
    try:
        os.link(temporary, path)
    except OSError:  # it exists by now, or the file system has no links
        if not path.exists():
            os.replace(temporary, path)
    discard(temporary)
