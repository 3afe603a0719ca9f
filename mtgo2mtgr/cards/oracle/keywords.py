"""Keyword abilities, as the rules text that they stand for."""

import re

_LONG = ("protection", "affinity for", "gift a", "hexproof from", "partner with", "start your", "splice onto")
_COST = r"(?:\{[^}]+\})+"
KEYWORD_LINE = re.compile(rf"(?P<name>[a-z' !-]+?)(?: (?P<number>\d+|x))?(?:[ —](?P<cost>{_COST}.*|(?<=—).*))?\.?")

# What a keyword does, put in the words that the templates read. COST and N come from the keyword's line.
_RULES = {
    "cycling": "COST, discard ~: draw a card",
    "landcycling": "COST, discard ~: search your library for a land card, put it into your hand",
    "transmute": "COST, discard ~: search your library for a card, put it into your hand",
    "equip": "COST: attach ~ to target creature",
    "reconfigure": "COST: attach ~ to target creature",
    "crew": "crew N: ~ becomes an artifact creature until end of turn",
    "embalm": "COST, exile ~ from your graveyard: create a token",
    "eternalize": "COST, exile ~ from your graveyard: create a 4/4 token",
    "unearth": "COST: return ~ from your graveyard to the battlefield. exile it at the beginning of the next end step",
    "ninjutsu": "COST, return an attacking creature you control to its owner's hand: "
    "put a ~ from your hand onto the battlefield",
    "prowess": "whenever you cast a spell, ~ gets +1/+1 until end of turn",
    "exalted": "whenever a creature attacks, each attacking creature you control gets +1/+1",
    "battle cry": "whenever ~ attacks, each other attacking creature you control gets +1/+0",
    "bushido": "whenever ~ blocks, ~ gets +N/+N",
    "annihilator": "whenever ~ attacks, defending player sacrifices N permanents",
    "mobilize": "whenever ~ attacks, create N tapped and attacking 1/1 red warrior creature tokens. "
    "sacrifice them at the beginning of the next end step",
    "storm": "when you cast ~, copy it for each earlier spell",
    "cascade": "when you cast ~, cascade",
    "madness": "when you discard ~, you may cast it without paying",
    "miracle": "when you draw ~, you may cast it without paying",
    "suspend": "at the beginning of your upkeep, you may cast it without paying",
    "rebound": "at the beginning of your upkeep, you may cast it without paying",
    "extort": "whenever you cast a spell, you may pay {w/b}. if you do, each opponent loses 1 life and you gain 1 life",
    "evoke": "when ~ enters, sacrifice ~",
    "echo": "at the beginning of your upkeep, you may sacrifice ~",
    "living weapon": "when ~ enters, create a 0/0 black germ creature token, then attach ~ to it",
    "for mirrodin!": "when ~ enters, create a 2/2 red rebel creature token, then attach ~ to it",
    "job select": "when ~ enters, create a 1/1 hero creature token, then attach ~ to it",
    "undying": "when ~ dies, return ~ to the battlefield. put a +1/+1 counter on ~",
    "persist": "when ~ dies, return ~ to the battlefield. put a -1/-1 counter on ~",
    "afterlife": "when ~ dies, create N 1/1 spirit creature tokens with flying",
    "fabricate": "when ~ enters, create N 1/1 servo artifact creature tokens",
    "replicate": "when you cast ~, copy it for each time you paid",
    "casualty": "when you cast ~, copy ~",
    "conspire": "when you cast ~, copy ~",
    "ward": "whenever ~ becomes the target of a spell, its controller pays",
    "level up": "COST: put a level counter on ~",
    "outlast": "COST, {t}: put a +1/+1 counter on ~",
    "scavenge": "COST, exile ~ from your graveyard: put x +1/+1 counters on target creature",
    "reinforce": "COST, discard ~: put N +1/+1 counters on target creature",
    "encore": "COST, exile ~ from your graveyard: create a token",
    "fortify": "COST: attach ~ to target land",
    "afflict": "whenever ~ becomes blocked, defending player loses N life",
    "flanking": "whenever ~ becomes blocked, each blocking creature gets -1/-1 until end of turn",
    "melee": "whenever ~ attacks, ~ gets +1/+1 until end of turn",
    "ingest": "whenever ~ deals combat damage to a player, that player exiles the top card of their library",
    "exploit": "when ~ enters, you may sacrifice a creature",
    "soulshift": "when ~ dies, you may return target spirit card from your graveyard to your hand",
    "hideaway": "when ~ enters, exile the top card of your library. you may play it",
    "offspring": "when ~ enters, create a 1/1 token",
    "decayed": "at the beginning of the end step, sacrifice ~",
    "cumulative upkeep": "at the beginning of your upkeep, you may sacrifice ~",
    "warp": "at the beginning of the end step, exile ~",
    "dash": "at the beginning of the end step, return ~ to its owner's hand",
    "blitz": "at the beginning of the end step, sacrifice ~",
}
DELAYED = {"mobilize": "at the beginning of the end step, sacrifice them"}
"""The delayed triggers that some keywords' own triggers set up."""
UNREAD_KEYWORDS = frozenset({
    "absorb", "amplify", "awaken", "banding", "champion", "cipher", "cleave", "craft with", "devour",
    "emerge", "enlist", "epic", "haunt", "mutate", "myriad", "phasing", "provoke", "rampage", "recover", "ripple",
    "soulbond", "transfigure",
})  # fmt: skip
"""Those that change a game in ways that are not followed."""
ENTERS_WITH = {
    "modular": "~ enters with N +1/+1 counters on it",
    "graft": "~ enters with N +1/+1 counters on it",
    "unleash": "~ enters with a +1/+1 counter on it",
    "fading": "~ enters with N fade counters on it",
    "vanishing": "~ enters with N time counters on it",
    "bloodthirst": "if an opponent lost life this turn, ~ enters with N +1/+1 counters on it",
    "sunburst": "if ~ is a creature, ~ enters with a +1/+1 counter on it for each color of mana spent. "
    "if ~ isn't a creature, ~ enters with a charge counter on it for each color of mana spent",
}
"""The keywords that give a permanent counters as it enters."""


def spelled_out(text: str) -> tuple[str, str] | None:
    """The name and the rules text of a keyword that is an activated or triggered ability."""
    keyword = KEYWORD_LINE.fullmatch(text)
    if not keyword:
        return None
    name = "landcycling" if keyword["name"].endswith("cycling") and len(keyword["name"]) > 7 else keyword["name"]
    name = name.removesuffix(" for")
    if name not in _RULES:
        return None
    if name == "ward" and (life := re.search(r"pay (\d+) life", keyword["cost"] or "")):
        return name, f"whenever ~ becomes the target of a spell, you may have each opponent lose {life[1]} life"
    rules = _RULES[name].replace("COST", (keyword["cost"] or "{0}").rstrip(".")).replace("N", keyword["number"] or "1")
    return name.removeprefix("land"), rules


def keywords_in(line: str) -> list[re.Match[str]]:
    """The keywords of a line that holds nothing else."""
    parts = [line] if "—" in line else re.split("[,;] ", line)
    found = [KEYWORD_LINE.fullmatch(part) for part in parts]
    short = all(m and (len(m["name"].split()) <= 2 or m["name"].startswith(_LONG)) for m in found)
    return [m for m in found if m] if short and (not line.endswith(".") or "—" in line) else []
