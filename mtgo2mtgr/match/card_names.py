"""Names the cards that a client log shows only by their catalog ids."""

from ..cards.database.lookup import Cards
from ..inputs.jobs import Job
from ..mapping.sentences import CARD_LINK
from ..text import clean, ungarbled
from .evidence import Evidence


class CardNames:
    """The log's own links come first: they name tokens and second faces too."""

    def __init__(self, job: Job, evidence: Evidence, cards: Cards) -> None:
        self.from_elsewhere: dict[int, str] = {}
        """The names that have been given, and that the match's own log does not have."""
        self._cards = cards
        self._of_other_logs = job.linked_names
        self._linked: dict[int, str] = {}
        self._known: dict[int, str | None] = {}
        if evidence.client_records:
            links = (link for _, text in evidence.records for link in CARD_LINK.findall(text))
            self._linked = {int(texture) >> 1: name for name, texture, _ in links}

    def name_of(self, catalog: int) -> str | None:
        if catalog not in self._known:
            self._known[catalog] = self._find(catalog) if catalog > 0 else None
        return self._known[catalog]

    def whole_name_of(self, catalog: int) -> str | None:
        """A card's whole name, which has the names of all its faces."""
        name = self.name_of(catalog)
        return name and self._cards.named(name)[0].name

    def _find(self, catalog: int) -> str | None:
        if own := clean(ungarbled(self._linked.get(catalog, ""))):
            return own
        name = self._cards.name_of(catalog) or self._of_other_logs.get(catalog)
        if name:
            self.from_elsewhere[catalog] = name
        return name
