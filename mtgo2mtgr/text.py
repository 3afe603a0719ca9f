"""Text from outside: decoding it, and keeping it harmless."""

import codecs
import re
import unicodedata

# Controls, line separators, direction overrides, byte-order marks and lone surrogates.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")


def clean(text: str) -> str:
    """One line in NFC that can neither steer a terminal nor break a .mtgr file."""
    if text.isascii() and text.isprintable():
        return text
    text = text.replace("\n", " ").replace("\t", " ").replace("\xa0", " ")
    return unicodedata.normalize("NFC", _UNSAFE.sub("", text))


def decode(data: bytes) -> str:
    """Text as an editor or a spreadsheet may have saved it, with LF line ends."""
    head = data[:200]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif head[1::2].count(0) > len(head) // 3:
        text = data.decode("utf-16-le", "replace")
    elif head[::2].count(0) > len(head) // 3:
        text = data.decode("utf-16-be", "replace")
    else:
        try:
            # Not final: a copy that stops inside a character is still UTF-8.
            text = codecs.getincrementaldecoder("utf-8-sig")().decode(data)
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
