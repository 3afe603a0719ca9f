"""Turns a match's records into facts."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from .. import limits
from ..errors import Error
from ..readers.records import Record
from ..text import clean, ungarbled
from .facts import NOBODY, Fact, Link, Meaning, Verb
from .patterns import LINK, SEATS, Reading, Template
from .tables import Mappings

CARD_LINK = re.compile(r"@\[([^@\n]{1,200})@:(\d{1,10}),(\d{1,10}):@\]")
_MARKUP = re.compile(r"@[PRi]")
_BOT_CHAT = re.compile(r"\[CHAT\] ([^:]{1,40}): ?(.*)")
_PASTED_CHAT = re.compile(r"(?!Turn \d|Winner|Match Winner|Chosen mode)([^\s:@\[]{1,40}): (.*)")
_PLACEHOLDER = re.compile(f"[{SEATS}{LINK}]")
_LISTED = re.compile(f"(?<=, )(?:{LINK}(?: token)?|[A-Z][\\w' -]{{0,60}}), ")  # the middle of a long list
_LOOSE_CHAT = re.compile(r"((?:[^\s:@\[(]+ ){1,3}[^\s:@\[(]+): (.*)")
_PRINTABLE = bytes(range(32, 127))
_MOST_SHAPES = 20_000

Linker = Callable[[str, Sequence[str]], str]


def plain(text: str) -> str:
    """A sentence without MTGO's markup, apart from its card links."""
    return " ".join(_MARKUP.sub("", clean(ungarbled(text))).replace("@-", "—").split())


class SentenceReader:
    """Reads the sentences of one match.

    `shown` are the names to write where a player's name is part of some text. `linker` marks the
    card names in narration that has no links.
    """

    def __init__(
        self,
        mappings: Mappings,
        players: Sequence[str],
        shown: Sequence[str] | None = None,
        linker: Linker | None = None,
        pasted: bool = False,
    ) -> None:
        self.mappings = mappings
        self.players = players
        self.shown = shown or players
        self.linker = linker
        self.pasted = pasted
        self._by_length = sorted(zip(players, SEATS, strict=True), key=lambda pair: -len(pair[0]))
        self._personal = False  # whether the last reading depends on more than the shape

    def read(self, records: Sequence[Record]) -> list[Fact]:
        if not self.pasted and not self.linker:
            return self._read_by_shapes(records)
        facts = []
        for index, (time, text) in enumerate(records):
            facts += self._read_record(text, time, index)
        return _joined(facts)

    def _shapes_and_links(self, records: Sequence[Record]) -> tuple[list[str], list[Link]]:
        """Take the links and names out of the whole match in one go. A sentence with odd characters gets no shape."""
        texts = [text for _, text in records]
        if "".join(texts).encode("utf-8", "surrogatepass").translate(None, _PRINTABLE):
            texts = [text if text.isascii() and text.isprintable() else "" for text in texts]
        parts = CARD_LINK.split("\n".join(texts))
        shapes = LINK.join(parts[::4])
        for name, seat in self._by_length:
            shapes = shapes.replace(name, seat)
        return shapes.split("\n"), _links(parts)

    def _read_by_shapes(self, records: Sequence[Record]) -> list[Fact]:
        """A sentence's shape has nearly always been met before, and then its meaning is known."""
        shapes, links = self._shapes_and_links(records)
        known = self.mappings.templates
        facts: list[Fact] = []
        first_link = 0
        may_be_continued = False
        for index, (time, text) in enumerate(records):
            shape = shapes[index]
            templates = known.get(shape) or (shape and self._learn(shape))
            if not templates:
                facts += self._read_record(text, time, index)
                first_link += shape.count(LINK)
                may_be_continued = True
                continue
            template = templates[0]
            says = template.says
            if template.plain_card is None:
                own = links[first_link : first_link + template.links]
                facts += [_fill(each, own, time, index) for each in templates]
                may_be_continued |= says.verb in (Verb.MORE, Verb.MODE)
            else:
                card = links[first_link] if template.plain_card else None
                facts.append(Fact(says.verb, says, time, says.player, index, card))
            first_link += template.links
        return _joined(facts) if may_be_continued else facts

    def _learn(self, shape: str) -> list[Template] | None:
        """Remembers what a shape means, unless a name or a link stands within its text."""
        templates = self._match(shape, None)
        if not templates or self._personal:
            return None
        if len(self.mappings.templates) >= _MOST_SHAPES:
            self.mappings.templates.clear()
        self.mappings.templates[shape] = templates
        return templates

    def _match(self, shape: str, links: list[Link] | None) -> list[Template] | None:
        if len(shape) > limits.SENTENCE_CHARACTERS and len(_LISTED.sub("", shape)) > limits.SENTENCE_CHARACTERS:
            raise Error(f"a sentence is longer than the limit of {limits.SENTENCE_CHARACTERS:,} characters")
        shape = " ".join(_MARKUP.sub("", shape).replace("@-", "—").split())
        self._personal = False

        def restore(text: str, first_link: int) -> str:
            if not _PLACEHOLDER.search(text):
                return text
            self._personal = True
            names = (link.name for link in (links or [])[first_link:])
            return _PLACEHOLDER.sub(lambda m: next(names, "") if m[0] == LINK else self.shown[SEATS.index(m[0])], text)

        for pattern in self.mappings.patterns:
            if pattern.keyword in shape and (match := pattern.regex.fullmatch(shape)):
                reading = Reading(match, restore)
                return reading.templates(pattern.constants, self.mappings.casting, self.mappings.counter)
        return None

    def _read_record(self, record: str, time: int, index: int) -> list[Fact]:
        """The careful way: for chat, line breaks, odd characters, bare names and names that are words."""
        text = plain(record)
        if not text:
            return []
        if self.pasted and (chat := self.chat(text)):
            return [Fact(Verb.CHAT, Meaning(Verb.CHAT, how=chat[0], text=chat[1]), time, NOBODY, index)]
        lines = [line for line in map(plain, record.split("\n")) if line]
        if len(lines) > 1 and all(each := [self._read_sentence(line, time, index) for line in lines]):
            return [fact for facts in each for fact in facts]
        if facts := self._read_sentence(text, time, index):
            return facts
        if self.pasted and (spoken := _LOOSE_CHAT.fullmatch(text)):  # the speaker has a space in the name
            return [Fact(Verb.CHAT, Meaning(Verb.CHAT, how=spoken[1], text=spoken[2]), time, NOBODY, index)]
        return [
            Fact(Verb.UNMAPPED, Meaning(Verb.UNMAPPED, text=CARD_LINK.sub(r"\1", text), how=text), time, NOBODY, index)
        ]

    def chat(self, text: str) -> tuple[str, str] | None:
        """The speaker and their words, if a line of a text log is chat."""
        if chat := _BOT_CHAT.fullmatch(text) or _PASTED_CHAT.fullmatch(text):
            return chat[1], chat[2]
        return next(((name, text[len(name) + 2 :]) for name in self.players if text.startswith(name + ": ")), None)

    def _read_sentence(self, text: str, time: int, index: int) -> list[Fact]:
        for attempt in dict.fromkeys([self.linker(text, self.players), text] if self.linker else [text]):
            parts = CARD_LINK.split(attempt)
            links = _links(parts)
            for shape in self._shapes(LINK.join(parts[::4])):
                templates = self.mappings.templates.get(shape) or self._learn(shape) or self._match(shape, links)
                if templates:
                    return [_fill(template, links, time, index) for template in templates]
        return []

    def _shapes(self, text: str) -> Iterator[str]:
        """Each way of taking the places where a player's name stands: a name may also be a plain word."""
        names = "|".join(re.escape(name) for name, _ in self._by_length)
        places = list(re.finditer(rf"(?<![\w-])(?:{names})(?![\w-])", text))
        sizes = range(len(places), -1, -1) if len(places) <= 5 else (len(places), 1, 0)
        for size in sizes:
            for chosen in combinations(places[: 5 if size < len(places) else None], size):
                shape = text
                for place in reversed(chosen):
                    shape = shape[: place.start()] + SEATS[self.players.index(place[0])] + shape[place.end() :]
                yield shape


def _links(parts: list[str]) -> list[Link]:
    catalogs = [int(texture) >> 1 for texture in parts[2::4]]
    return list(map(Link, parts[1::4], catalogs, map(int, parts[3::4])))


def _fill(template: Template, links: list[Link], time: int, index: int) -> Fact:
    says = template.says
    fact = Fact(says.verb, says, time, says.player, index)
    if template.unlinked:
        links = links + [replace(link) for link in template.unlinked]
    for at in template.tokens:
        links[at].name = links[at].name.removesuffix(" Token") + " Token"
    if template.card is not None:
        fact.card = links[template.card]
    if template.source is not None:
        fact.source = links[template.source]
    if template.cards:
        fact.cards = [links[at] for at in template.cards]
    if template.targets:
        fact.targets = [links[at] if at >= 0 else ~at for at in template.targets]
    return fact


def _joined(facts: list[Fact]) -> list[Fact]:
    """Folds in the records that only go on with the one before."""
    joined: list[Fact] = []
    for fact in facts:
        if fact.verb == "more" and joined and joined[-1].targets:
            joined[-1].targets = [*joined[-1].targets, *fact.cards]
        elif fact.verb == "more" and joined:
            joined[-1].cards = [*joined[-1].cards, *fact.cards]
        elif fact.verb == "mode" and joined:
            joined[-1].says = replace(joined[-1].says, modes=(*joined[-1].says.modes, fact.says.text))
        else:
            joined.append(fact)
    return joined
