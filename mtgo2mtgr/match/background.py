"""What the estimator is told about a match beside its sentences: above all, what each player's deck holds."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from ..decks.metagame import embedded
from ..game.inference import priors
from ..game.inference.decks import DeckLands, DeckList
from ..game.inference.dialect import dialect_of
from ..game.inference.run import Background
from ..inputs.jobs import Job
from ..mapping.tables import Format
from ..settings.context import Context
from .archetypes import shown_cards
from .decks import saved_deck
from .evidence import Evidence


def background_of(
    job: Job,
    evidence: Evidence,
    context: Context,
    rules: Format,
    name_of: Callable[[int], str | None],
    owner: int | None,
) -> Background:
    """`owner` is the seat of the player whose log it is, if that is known."""
    options = context.options
    lists = partial(_deck_list, job, evidence, context, name_of, owner, rules.name)
    lands = DeckLands(evidence.facts, context.cards, lists, rules.shocks)
    keeps_chat = options.chat and not context.pseudonyms
    return Background(
        context.cards, dialect_of(evidence.facts), lands, priors.embedded(), options.estimates, keeps_chat
    )


def _deck_list(
    job: Job,
    evidence: Evidence,
    context: Context,
    name_of: Callable[[int], str | None],
    owner: int | None,
    format_: str,
    seat: int,
) -> DeckList:
    """The player's own list if the logs or the saved decks have it, and otherwise the lands of lists like it."""
    shown = set(shown_cards(evidence, context.cards)[seat])

    def whole_name(catalog: int) -> str | None:
        name = name_of(catalog)
        return name and context.cards.named(name)[0].name

    catalogs: Iterable[int] = ()
    if not context.options.public:  # the list would show through the guesses
        listed = (each.deck[0] for each in evidence.sightings.values() if each.deck and each.viewer == seat)
        catalogs = next(listed, ())
        if not catalogs and seat == owner and (saved := saved_deck(job.groupings, shown, None, whole_name)):
            catalogs = saved.cards
    if copies := Counter(filter(None, map(whole_name, catalogs))):
        return DeckList(copies, is_known=True)
    return DeckList(embedded().lands_of(shown, format_))
