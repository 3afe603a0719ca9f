"""Tells the kinds of file apart by their first bytes. Names count for nothing."""

import re
from typing import Literal

from ..text import decode, wide_encoding
from .draftlog import is_draft_log
from .gamelog import CHAT_KIND, header_of

Kind = Literal[
    "game log", "chat log", "client log", "history", "draft log", "zip", "gzip", "replay", "page", "text", "other"
]
HEAD_BYTES = 2048

_CLIENT_ENTRY = re.compile(rb'^(?:\xef\xbb\xbf)?\d\d:\d\d:\d\d \[[A-Z]{3}\] \(|"MetaMessage":\[', re.MULTILINE)
_INSIDE_ENTRY = re.compile(rb'(?:\d{1,3},){60}|"CatalogID":\d+,"Zone"|^Match Token:|^CurrentState=', re.MULTILINE)


def sniff(head: bytes) -> Kind:
    if header := header_of(head):
        return "chat log" if header[2] == CHAT_KIND else "game log"
    if head.startswith(b"\x01\0$"):
        return "game log"  # with a broken header, which is worth a message
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "zip"
    if head.startswith(b"\x1f\x8b"):
        return "gzip"
    if head.startswith(b"\0\x01\0\0\0\xff\xff\xff\xff"):
        return "history" if b"Historical" in head else "other"
    if wide_encoding(head):
        head = decode(head).encode()
    if head.removeprefix(b"\xef\xbb\xbf").startswith(b"[Mtgr "):
        return "replay"
    if head.startswith(b"<!doctype html>"):
        return "page"
    if is_draft_log(head):
        return "draft log"
    if _CLIENT_ENTRY.search(head) or _INSIDE_ENTRY.search(head):
        return "client log"
    return "other" if decode(head).count("\0") > 8 else "text"  # a stray one does no harm
