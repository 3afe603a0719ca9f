"""Text from outside: decoding it, and keeping it harmless."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

# Controls, line separators, direction overrides, byte-order marks and lone surrogates.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_GARBLED = re.compile("[\xc2-\xef√][^\x00-\x7f]")
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # from the full-width forms of ASCII
_PLAIN = str.maketrans({"’": "'", "‘": "'", "´": "'", "`": "'", "æ": "ae"})


def clean(text: str) -> str:
    """One line in NFC that can neither steer a terminal nor break a .mtgr file."""
    if text.isascii() and text.isprintable():
        return text
    text = text.replace("\n", " ").replace("\t", " ").replace("\xa0", " ")
    return unicodedata.normalize("NFC", _UNSAFE.sub("", text))


def as_typed(text: str) -> str:
    """What a person meant by a cell or a line, whatever their keyboard and their editor have made of it."""
    return " ".join(clean(ungarbled(text)).translate(_NARROW).split())


def folded(text: str) -> str:
    """The same for texts that differ only in case, accents or the shape of an apostrophe."""
    if text.isascii():
        return text.lower().replace("`", "'")
    letters = unicodedata.normalize("NFD", text.casefold().translate(_PLAIN))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def ungarbled(text: str) -> str:
    """Undoes UTF-8 having been read as another encoding, once or more."""
    if text.isascii() or not _GARBLED.search(text):
        return text
    import ftfy

    return ftfy.fix_encoding(text)


def wide_encoding(data: bytes) -> str | None:
    """The kind of UTF-16 that the data starts in, if it does."""
    head = data[:200]
    if data.startswith(codecs.BOM_UTF16_LE) or head[1::2].count(0) > len(head) // 3:
        return "utf-16-le"
    if data.startswith(codecs.BOM_UTF16_BE) or head[::2].count(0) > len(head) // 3:
        return "utf-16-be"
    return None


def decode(data: bytes) -> str:
    """Text as an editor or a spreadsheet may have saved it, with LF line ends."""
    if wide := wide_encoding(data):
        text = data.decode(wide, "replace").removeprefix("\ufeff")
    else:
        try:
            # Not final: a copy that stops inside a character is still UTF-8.
            text = codecs.getincrementaldecoder("utf-8-sig")().decode(data)
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = (
    {word: value for value, word in enumerate(_UNITS.split())}
    | {word: 20 + 10 * index for index, word in enumerate(_TENS.split())}
    | {"a": 1, "an": 1, "no": 0}
)
NUMBER = (
    rf"(?:[0-9]{{1,30}}|(?:{_TENS.replace(' ', '|')})[- ](?:{'|'.join(_UNITS.split()[1:10])})|{'|'.join(_NUMBERS)})"
)
"""A pattern for a count, in digits or in English."""


def read_number(text: str) -> int:
    return int(text) if text.isdigit() else sum(_NUMBERS[word] for word in re.split("[- ]", text))


def stem(word: str) -> str:
    """The same for a type's singular and plural, though not always a word."""
    if word.endswith(("ves", "ies")):
        return word[:-3] + ("f" if word[-3] == "v" else "y")
    if word.endswith(("oes", "xes", "ches")):
        return word[:-2]
    if word.endswith("ie"):
        return word[:-2] + "y"
    return word[:-1] if word.endswith("s") and not word.endswith("ss") else word


def _inert(value: Any) -> Any:
    return "'" + value if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS) else value


def csv_text(rows: Iterable[Iterable[Any]]) -> str:
    """Text that a spreadsheet would run gets a quote before it."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue()
