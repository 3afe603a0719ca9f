"""Tokens. The log states each one by name, and the text says the rest."""

from dataclasses import replace

from ... import effects as fx
from ...terms import Quantity, Relation, Value, Who
from ..steps import Grant, Rider, Steps
from .amounts import Scale, scaled
from .descriptions import Terms
from .rules import alike, phrases, rule, same, series
from .shaping import Size, words_of

_PLAIN = fx.CreateToken(who=Who.YOU)

series("token_list", "<token>", "(,|and|, and|or|, or)")
same("action", "create [your choice of] <token_list>")
same("token_count", "<count>")
alike("token_count", Value.ANY_NUMBER, "a number of")
alike("token_name", None, "(~|SUBTYPE|SUBTYPE [,] [(of|the)] SUBTYPE [SUBTYPE]) ,")


@rule("token", "[<token_name>] <token_count> [<adjectives>] [<nouns>] token")
def _token_with_no_size(name: None, count: Quantity, adjectives: Terms | None, nouns: Terms | None) -> fx.CreateToken:
    return _token(name, count, adjectives, None, None, nouns)


@rule("token", "[<token_name>] <token_count> [<adjectives>] SIZE [<adjectives>] [<nouns>] token")
def _token(
    name: None, count: Quantity, before: Terms | None, size: Size | None, after: Terms | None, nouns: Terms | None
) -> fx.CreateToken:
    terms = (*(before or ()), *(after or ()), *(nouns or ()))
    states = [leaf for term in before or () for leaf in getattr(term, "terms", (term,))]
    token = fx.Token(words_of(terms))
    computed = None
    if size and isinstance(size[0], int) and isinstance(size[1], int):
        token = replace(token, size=(size[0], size[1]))
    elif size:
        computed = size[0] if size[0] == size[1] else Value.UNREAD
    return fx.CreateToken(count, token, Relation.TAPPED in states, Relation.ATTACKING in states, computed, who=Who.YOU)


@rule("token", "<token> [,] [and] <token_detail>")
def _with_detail(token: fx.CreateToken, detail: dict[str, object]) -> fx.CreateToken:
    described = {name: value for name, value in detail.items() if name in ("keywords", "size")}
    others = {name: value for name, value in detail.items() if name not in described}
    return replace(token, token=replace(token.token, **described), **others)  # type: ignore[arg-type]


@rule("token", "<token> <scale>")
def _scaled(token: fx.CreateToken, scale: Scale) -> fx.CreateToken:
    return replace(token, amount=scaled(1 if token.amount is Value.ANY_NUMBER else token.amount, scale))


phrases("token_detail", {
    "named (NAME|~ ['s] [SUBTYPE])": {},
    "attached to <thing>": {},
    "that ('s|is) (a copy|copies) of <thing>": {},
    "that ('s|is) tapped and attacking [<attacked>]": {"tapped": True, "attacking": True},
    "that ('s|is) attacking [<attacked>]": {"attacking": True},
    "that ('s|is) (blocking <thing>|all colors)": {},
})  # fmt: skip
alike("attacked", None, "that (player|opponent) [or a planeswalker they control]")


@rule("token_detail", "with <abilities>")
def _with_abilities(abilities: Steps) -> dict[str, object]:
    """A token's abilities in quotes are in the card data, under its own name."""
    return {"keywords": tuple(word for step in abilities if isinstance(step, fx.Pump) for word in step.keywords)}


@rule("token_detail", "except <exceptions>")
def _except(sizes: list[Size | None]) -> dict[str, object]:
    size = next(filter(None, sizes), None)
    return {"size": size} if size and all(isinstance(number, int) for number in size) else {}


series("exceptions", "<exception>")
alike("exception", None, "(it|they|the token) (isn't|'s not) legendary", "(its|her) name is (~|NAME)")


@rule("exception", "[(it|they|the token)] <predicate>")
def _exception(steps: Steps) -> Size | None:
    for step in steps:
        if isinstance(step, fx.Animate) or (isinstance(step, fx.Pump) and step.sets_base):
            return step.power, step.toughness
    return None


@rule("action", "amass [SUBTYPE] <count>")
def _amass(kind: str | None, amount: Quantity) -> Steps:
    return [fx.Amass(amount, fx.Token(size=(0, 0)), who=Who.YOU)]


alike(
    "action",
    [_PLAIN],
    "investigate [(twice|<count> times|an additional time)] [<scale>]",
    "populate",
    "incubate <count> [twice]",
)
alike("action", [_PLAIN], "create <count> of those tokens")
alike("action", [], "manifest dread [twice]", "(manifest|cloak) <thing>")
alike(
    "fact",
    [Rider((fx.CreateToken, fx.Return, fx.Dig, fx.PutFromHand), {"tapped": True, "attacking": True})],
    "(it|they|<earlier>) enter tapped and attacking",
)


@rule("action", "get an emblem with QUOTE [and QUOTE]")
def _emblem(first: int, second: int | None) -> Steps:
    return [Grant(quote, is_emblem=True) for quote in (first, second) if quote is not None]
