"""What the estimator is told about a match beside its sentences: above all, what each player's deck holds."""

from collections import Counter
from collections.abc import Iterable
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
from .card_names import CardNames
from .decks import saved_deck
from .drafted import Drafted
from .evidence import Evidence

_BASIC_LANDS = 15  # of a usual Limited deck


def background_of(
    job: Job,
    evidence: Evidence,
    context: Context,
    rules: Format,
    names: CardNames,
    owner: int | None,
    drafted: Drafted | None = None,
) -> Background:
    """`owner` is the seat of the player whose log it is, if that is known."""
    options = context.options
    lists = partial(_deck_list, job, evidence, context, names, owner, drafted, rules.name)
    lands = DeckLands(evidence.facts, context.cards, lists, rules.shocks)
    keeps_chat = options.chat and not context.pseudonyms
    return Background(
        context.cards, dialect_of(evidence.facts), lands, priors.embedded(), options.estimates, keeps_chat
    )


def _deck_list(
    job: Job,
    evidence: Evidence,
    context: Context,
    names: CardNames,
    owner: int | None,
    drafted: Drafted | None,
    format_: str,
    seat: int,
) -> DeckList:
    """The player's list from the logs or the saved decks, else their pool, else the lands of lists like it."""
    shown = set(shown_cards(evidence, context.cards)[seat])
    catalogs: Iterable[int] = ()
    if not context.options.public:  # the list would show through the guesses
        listed = (each.deck[0] for each in evidence.client_records.values() if each.deck and each.viewer == seat)
        catalogs = next(listed, ())
        if not catalogs and seat == owner and (saved := saved_deck(job.groupings, shown, None, names.whole_name_of)):
            catalogs = saved.cards
    if copies := Counter(filter(None, map(names.whole_name_of, catalogs))):
        return DeckList(copies, is_known=True)
    if drafted and drafted.seat == seat:
        return DeckList(_drafted_deck(drafted, evidence, context))
    return DeckList(embedded().lands_of(shown, format_))


def _drafted_deck(drafted: Drafted, evidence: Evidence, context: Context) -> dict[str, float]:
    """Any card of the pool may be in it, with the basic lands that the player has shown."""
    played = (fact.card for fact in evidence.facts if fact.verb == "play" and fact.player == drafted.seat)
    basics = {card.name for card in played if card and "basic" in context.cards.named(card.name)[1].traits}
    deck = {name: float(count) for name, count in drafted.pool.items()}
    return deck | {name: _BASIC_LANDS / len(basics) for name in sorted(basics)}
