"""The notes and corrections of one match, apart from any replay of it."""

from dataclasses import dataclass, field, replace

FOLDER = "Notes"
"""Where an archive keeps them."""


@dataclass(frozen=True, kw_only=True)
class Anchor:
    """The event that a note is about, in terms that do not change when the estimates do."""

    game: str
    turn: int
    event: str
    """Such as "Lightning Bolt cast"."""
    occurrence: int = 1
    """Among the turn's events that are called the same."""
    time: str = field(default="0:00", compare=False)
    """For finding the nearest event, if a new replay lacks this one."""


@dataclass(frozen=True, kw_only=True)
class Note:
    """What a reader says about an event. One with no text, glyph or variation takes an earlier note away."""

    text: str = ""
    glyphs: tuple[int, ...] = ()
    variation: tuple[str, ...] = ()
    """Its lines with their brackets, less their time and the indentation that all of them have."""
    author: str = ""

    def __bool__(self) -> bool:
        return bool(self.text or self.glyphs or self.variation)

    def after(self, earlier: "Note") -> "Note":
        """This note joined with an earlier one on the same event. Another author's words are kept."""
        if self.author == earlier.author or earlier.text in self.text or not self:
            return replace(self, author=self.author if self.text != earlier.text else earlier.author)
        if self.text in earlier.text:
            return replace(earlier, glyphs=self.glyphs or earlier.glyphs, variation=self.variation or earlier.variation)
        text = f"{earlier.text} | {self.author or '?'}: {self.text}"
        return replace(self, text=text, author=earlier.author, variation=self.variation or earlier.variation)


LifeKey = tuple[str, int, str]
"""A game, a turn and a player."""


@dataclass
class Annotations:
    """A match's notes and corrections. Players have the names that the replay gives them."""

    notes: dict[Anchor, Note] = field(default_factory=dict)
    archetypes: dict[str, str] = field(default_factory=dict)
    life: dict[LifeKey, int] = field(default_factory=dict)
    """The total at that turn's start."""

    def __bool__(self) -> bool:
        return bool(self.notes or self.archetypes or self.life)

    def with_added(self, new: "Annotations") -> "Annotations":
        notes = dict(self.notes)
        for anchor, note in new.notes.items():
            notes[anchor] = note.after(notes[anchor]) if anchor in notes else note
        kept = {anchor: note for anchor, note in notes.items() if note}
        return Annotations(kept, self.archetypes | new.archetypes, self.life | new.life)
