"""Stable pseudonyms from a secret key."""

import hmac
import os
import re
from collections.abc import Iterable
from pathlib import Path

from ..errors import Error, explain
from ..files import data_folder, discard, write_temporary
from .options import StrPath

_WORD = re.compile(r"\w+")
_PLAIN = re.compile(r"[a-z]+|\d+|.")


def key_path(given: StrPath | None) -> Path:
    return Path(given) if given else data_folder() / "anonymize.key"


def as_token(digest: bytes) -> str:
    text = digest.hex()
    return "-".join((text[:8], text[8:12], text[12:16], text[16:20], text[20:32]))


class Pseudonyms:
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

    def token(self, token: str) -> str:
        return as_token(self._digest("token", token))

    def label(self, path: str) -> str:
        """File names often hold a player's."""
        return "input-" + self._digest("input", path).hex()[:10]

    def scrub(self, text: str, names: Iterable[str], cards: Iterable[str]) -> str:
        """Replaces the names. Any other word that could be someone's, and is not from a card's name, becomes `...`."""
        pattern = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True))) or "$^"
        harmless = {word for card in cards for word in _WORD.findall(card)}

        def mask(found: re.Match[str]) -> str:
            return found[0] if found[0] in harmless or _PLAIN.fullmatch(found[0]) else "..."

        parts = re.split(f"({pattern})", text, flags=re.IGNORECASE)
        return "".join(self.name(part) if at % 2 else _WORD.sub(mask, part) for at, part in enumerate(parts))


def _publish(temporary: str, path: Path) -> None:
    """Of two runs that each make a key at once, both must go on with the same one."""
    try:
        os.link(temporary, path)
    except OSError:  # it exists by now, or the file system has no links
        if not path.exists():
            os.replace(temporary, path)
    discard(temporary)
