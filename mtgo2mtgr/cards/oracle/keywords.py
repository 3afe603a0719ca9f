"""Keyword abilities, as the rules text that they stand for."""

import re

_LONG = ("protection", "affinity for", "gift a", "hexproof from", "partner with", "start your", "splice onto", "craft")
_COST = r"(?:\{[^}]+\})+"
KEYWORD_LINE = re.compile(
    rf"(?P<name>[A-Za-z' !-]+?)(?: (?P<number>\d{{1,3}}|X))?(?:[ —]?(?P<cost>{_COST}.*|(?<=—).*))?\.?"
)

# What a keyword does, in words that the grammar reads. COST and NUMBER come from the keyword's line.
_RULES = {
    "cycling": "COST, discard ~: draw a card",
    "landcycling": "COST, discard ~: search your library for a land card, put it into your hand",
    "transmute": "COST, discard ~: search your library for a card, put it into your hand",
    "equip": "COST: attach ~ to target creature",
    "reconfigure": "COST: attach ~ to target creature",
    "crew": "crew NUMBER: ~ becomes an artifact creature until end of turn",
    "saddle": "crew NUMBER: ~ becomes saddled",
    "station": "tap another creature you control: put any number of charge counters on ~",
    "embalm": "COST, exile ~ from your graveyard: create a token",
    "eternalize": "COST, exile ~ from your graveyard: create a 4/4 token",
    "unearth": "COST: return ~ from your graveyard to the battlefield. exile ~ at the beginning of the next end step",
    "ninjutsu": "COST, return an unblocked creature you control to its owner's hand: "
    "put ~ from your hand onto the battlefield",
    "level up": "COST: put a level counter on ~",
    "outlast": "COST, {T}: put a +1/+1 counter on ~",
    "scavenge": "COST, exile ~ from your graveyard: put X +1/+1 counters on target creature, where X is ~'s power",
    "reinforce": "COST, discard ~: put NUMBER +1/+1 counters on target creature",
    "encore": "COST, exile ~ from your graveyard: create a token",
    "craft": "COST, exile ~, exile another permanent you control: return ~ to the battlefield transformed",
    "fortify": "COST: attach ~ to target land",
    "prowess": "whenever you cast a spell, ~ gets +1/+1 until end of turn",
    "exalted": "whenever a creature attacks, each attacking creature you control gets +1/+1 until end of turn",
    "battle cry": "whenever ~ attacks, each other attacking creature you control gets +1/+0 until end of turn",
    "bushido": "whenever ~ blocks, ~ gets +NUMBER/+NUMBER until end of turn",
    "rampage": "whenever ~ becomes blocked, "
    "~ gets +NUMBER/+NUMBER until end of turn for each creature blocking it beyond the first",
    "flanking": "whenever ~ becomes blocked, each creature without flanking blocking ~ gets -1/-1 until end of turn",
    "melee": "whenever ~ attacks, ~ gets +1/+1 until end of turn",
    "annihilator": "whenever ~ attacks, defending player sacrifices NUMBER permanents",
    "afflict": "whenever ~ becomes blocked, defending player loses NUMBER life",
    "firebending": "whenever ~ attacks, add NUMBER {R}",
    "mentor": "whenever ~ attacks, put a +1/+1 counter on target creature",
    "training": "whenever ~ attacks, put a +1/+1 counter on ~",
    "dethrone": "whenever ~ attacks, put a +1/+1 counter on ~",
    "enlist": (
        "whenever ~ attacks, tap another untapped creature you control. "
        "~ gets +X/+0 until end of turn, where X is its power"
    ),
    "provoke": "whenever ~ attacks, you may untap target creature",
    "renown": "whenever ~ deals combat damage to a player, put NUMBER +1/+1 counters on ~",
    "poisonous": "whenever ~ deals combat damage to a player, that player gets NUMBER poison counters",
    "ingest": "whenever ~ deals combat damage to a player, that player exiles the top card of their library",
    "mobilize": "whenever ~ attacks, create NUMBER tapped and attacking 1/1 red Warrior creature tokens. "
    "sacrifice them at the beginning of the next end step",
    "evolve": "whenever a creature enters, put a +1/+1 counter on ~",
    "increment": "whenever you cast a spell, put a +1/+1 counter on ~",
    "storm": "when you cast ~, copy it for each spell cast before it this turn",
    "cascade": "when you cast ~, discover X",
    "replicate": "when you cast ~, copy it for each time you paid",
    "casualty": "when you cast ~, copy ~",
    "conspire": "when you cast ~, copy ~",
    "madness": "when you discard ~, you may cast it without paying its mana cost",
    "miracle": "when you draw ~, you may cast it without paying its mana cost",
    "suspend": "at the beginning of your upkeep, remove a time counter from ~. "
    "you may cast it without paying its mana cost",
    "rebound": "at the beginning of your upkeep, you may cast it without paying its mana cost",
    "extort": "whenever you cast a spell, you may pay {W/B}. if you do, each opponent loses 1 life and you gain 1 life",
    "ward": "whenever ~ becomes the target of a spell, each opponent may PRICE",
    "echo": "at the beginning of your upkeep, sacrifice ~ unless you PRICE",
    "cumulative upkeep": "at the beginning of your upkeep, put an age counter on ~. sacrifice ~ unless you PRICE",
    "evoke": "when ~ enters, sacrifice ~",
    "exploit": "when ~ enters, you may sacrifice a creature",
    "backup": "when ~ enters, put NUMBER +1/+1 counters on target creature",
    "living weapon": "when ~ enters, create a 0/0 black Germ creature token, then attach ~ to it",
    "for mirrodin!": "when ~ enters, create a 2/2 red Rebel creature token, then attach ~ to it",
    "job select": "when ~ enters, create a 1/1 Hero creature token, then attach ~ to it",
    "fabricate": "when ~ enters, create NUMBER 1/1 Servo artifact creature tokens",
    "hideaway": "when ~ enters, exile the top card of your library. you may play it",
    "offspring": "when ~ enters, create a 1/1 token",
    "squad": "when ~ enters, create a token",
    "undying": "when ~ dies, return ~ to the battlefield with a +1/+1 counter on it",
    "persist": "when ~ dies, return ~ to the battlefield with a -1/-1 counter on it",
    "afterlife": "when ~ dies, create NUMBER 1/1 Spirit creature tokens with flying",
    "soulshift": "when ~ dies, you may return target Spirit card from your graveyard to your hand",
    "vanishing": "at the beginning of your upkeep, remove a time counter from ~. "
    "if ~ has no time counters on it, sacrifice ~",
    "fading": "at the beginning of your upkeep, remove a fade counter from ~. if you can't, sacrifice ~",
    "decayed": "at end of combat, sacrifice ~",
    "warp": "at the beginning of the end step, exile ~",
    "dash": "at the beginning of the end step, return ~ to its owner's hand",
    "blitz": "at the beginning of the end step, sacrifice ~",
}
DELAYED = ("mobilize",)
"""The keywords whose own triggers set up a delayed one, which the log calls by the keyword too."""
STATIC_RULES = {
    "modular": "~ enters with NUMBER +1/+1 counters on it",
    "graft": "~ enters with NUMBER +1/+1 counters on it",
    "unleash": "~ enters with a +1/+1 counter on it",
    "ravenous": "~ enters with X +1/+1 counters on it",
    "fading": "~ enters with NUMBER fade counters on it",
    "vanishing": "~ enters with NUMBER time counters on it",
    "bloodthirst": "if an opponent lost life this turn, ~ enters with NUMBER +1/+1 counters on it",
    "sunburst": "if ~ is a creature, ~ enters with a +1/+1 counter on it for each color of mana spent. "
    "if ~ isn't a creature, ~ enters with a charge counter on it for each color of mana spent",
    "living metal": "during your turn, ~ is a creature",
    "riot": "if its controller chooses so, ~ enters with a +1/+1 counter on it",
    "tribute": "if an opponent chooses so, ~ enters with NUMBER +1/+1 counters on it",
    "devour": "as ~ enters, you may sacrifice any number of other creatures. "
    "~ enters with NUMBER +1/+1 counters on it for each creature sacrificed this way",
    "amplify": "if its controller chooses so, ~ enters with NUMBER +1/+1 counters on it",
    "undaunted": "~ costs {1} less to cast",
}
UNFOLLOWED = frozenset(
    "absorb awaken banding champion cleave epic haunt mutate phasing recover ripple soulbond transfigure".split()
)
"""The first words of the keywords that change a game in ways that are not followed."""

# The rules look for these by name, or else the log shows all that comes of them.
_OF_CREATURES = (
    "flying|first strike|double strike|trample|deathtouch|lifelink|vigilance|indestructible|infect|wither|toxic|haste|"
    "hexproof(?: from [a-z]+(?: and(?: from)? [a-z]+)?)?|reach|menace|shroud|defender|flash|changeling|fear|"
    "intimidate|shadow|skulk|horsemanship|(?:nonbasic |legendary |snow )?[a-z]+walk|devoid|daybound|nightbound|"
    "(?:umbra|totem) armor|split second"
)
_OF_CASTING = (
    "(?:multi)?kicker|crews|saddles|flashback|escapes?|harmonize|jump-start|retrace|disturb|mayhem|aftermath|buyback|"
    "entwine|escalate|overload|fuse|spree|tiered|bargain|convoke|improvise|delve|"
    "affinity for [a-z]+(?: creatures| lands)?|assist|bestow|sneak|impending|foretell|plot|(?:mega)?morph|disguise|"
    "spectacle|surge|prowl|freerunning|web-slinging|compleated|dredge|teamwork|read ahead|splice onto [a-z ]+|"
    "gift an? [a-z ]+|more than meets the eye|demonstrate|myriad|paradigm|cipher|emerge"
)
_OF_DECKS = (
    "partner[a-z ]*|character select|ready to run|spell commander|hidden agenda|doctor's companion|"
    "choose a background|friends forever|ascend|start your engines!"
)
_QUALITY = r"spells that are one or more colors|the (?:chosen (?:card )?\w+|color of your choice)|(?:each |all )?\w+"
_PROTECTION = rf"protection from (?:{_QUALITY})(?:,? (?:and )?from \w+)*"
_FOLLOWED = "|".join([*_RULES, *STATIC_RULES, "[a-z]+cycling", "(?:basic|artifact) landcycling"])

GRANTED_KEYWORD = "|".join([_PROTECTION, _OF_CREATURES, _OF_CASTING.replace("[a-z ]+", "[a-z]+"), _FOLLOWED, "banding"])
"""A pattern for the keywords that a sentence may name."""
_KNOWN = re.compile(
    "|".join(
        [
            _PROTECTION,
            _OF_CREATURES,
            _OF_CASTING,
            _OF_DECKS,
            _FOLLOWED,
            "(?:equip|craft with) [a-z ]+",
            "commander ninjutsu",
        ]
    )
)


_OF_A_KIND = re.compile(r"equip(?: [a-z]+){1,2}|craft with [a-z ]+")


def is_known(name: str) -> bool:
    return _KNOWN.fullmatch(name) is not None


def keyword_named_by(text: str) -> str | None:
    """The name under which a face has the ability, if some text is a keyword that uses the stack."""
    keyword = KEYWORD_LINE.fullmatch(text)
    name = keyword and _rule_name(keyword["name"])
    return name.removeprefix("land") if name in _RULES else None


def _rule_name(printed: str) -> str:
    name = printed.lower().removesuffix(" for")
    if name.endswith("cycling") and name != "cycling":
        return "landcycling"
    return next((start for start in ("equip", "craft") if _OF_A_KIND.fullmatch(name) and name.startswith(start)), name)


def spelled_out(text: str) -> tuple[str, str] | None:
    """The name and the rules text of a keyword that is an activated or triggered ability."""
    keyword = KEYWORD_LINE.fullmatch(text)
    name = keyword_named_by(text)
    if keyword is None or name is None:
        return None
    cost = (keyword["cost"] or "{0}").rstrip(".")
    price = f"pay {cost}" if cost.startswith("{") else cost
    if name == "cumulative upkeep" and re.fullmatch(rf"pay (?:{_COST}|\d+ life)", price, re.IGNORECASE):
        price += " for each age counter on ~"
    rules = _RULES[_rule_name(keyword["name"])]
    return name, rules.replace("COST", cost).replace("PRICE", price).replace("NUMBER", keyword["number"] or "1")


def keywords_in(line: str) -> list[re.Match[str]]:
    """The keywords of a line that holds nothing else."""
    line = "Partner" if line.startswith("Partner—") else line
    parts = [line] if "—" in line or line.startswith("Partner with") else re.split("[,;] (?!(?:and )?from )", line)
    keywords = [KEYWORD_LINE.fullmatch(part.replace(",", "") if "—" not in part else part) for part in parts]
    if line.endswith((".", "—")) and not re.search(r"\w—\S", line):
        return []
    if not all(keyword and _is_short(keyword["name"].lower()) for keyword in keywords):
        return []
    return list(filter(None, keywords))


def _is_short(name: str) -> bool:
    return 1 <= len(name.split()) <= 2 or name.startswith(_LONG) or is_known(name)


def keywords_meant(name: str, number: object) -> tuple[str, ...]:
    """The traits that a keyword gives. "Protection from blue and from black" is two."""
    if name.startswith("protection"):
        qualities = re.split(r",? (?:and )?from ", name)[1:]
        return tuple(f"protection from {re.sub('^(?:all|each) ', '', quality)}" for quality in qualities)
    return (f"{name} {number}" if name == "toxic" else name,)
