"""Compiles rules text, a card's own or quoted by the log, into abilities."""

import re
import zlib
from dataclasses import replace

from .effects import read_effects
from .model import Ability, Effect, Face
from .phrases import COUNT, negated, read_condition, read_count, read_filter, read_quantity, times

_SELF = re.compile(
    r"\bthis (?:creature|land|artifact|enchantment|permanent|spell|card|token|aura|equipment|vehicle|saga"
    r"|planeswalker|class|battle|room|case|spacecraft|siege)\b"
)
_ABILITY_WORD = re.compile(r"^(?!choose|[ivx, ]+ —)[a-z' 0-9!,-]{3,30} — (?=\S)")
_COST = r"(?:\{[^}]+\})+"
_KEYWORD_LINE = re.compile(rf"(?P<name>[a-z' -]+?)(?: (?P<number>\d+|x))?(?:[ —](?P<cost>{_COST}.*|(?<=—).*))?\.?")

# What a keyword does, put in the words that the templates read. COST and N come from the keyword's line.
_KEYWORDS = {
    "cycling": "COST, discard ~: draw a card",
    "landcycling": "COST, discard ~: search your library for a land card, put it into your hand",
    "transmute": "COST, discard ~: search your library for a card, put it into your hand",
    "equip": "COST: attach ~ to target creature",
    "reconfigure": "COST: attach ~ to target creature",
    "crew": "{0}: ~ becomes an artifact creature until end of turn",
    "embalm": "COST, exile ~ from your graveyard: create a token",
    "eternalize": "COST, exile ~ from your graveyard: create a 4/4 token",
    "unearth": "COST: return ~ from your graveyard to the battlefield",
    "ninjutsu": "COST, return an attacking creature you control to its owner's hand: "
    "put a ~ from your hand onto the battlefield",
    "prowess": "whenever you cast a spell, ~ gets +1/+1 until end of turn",
    "exalted": "whenever a creature attacks, each attacking creature you control gets +1/+1",
    "battle cry": "whenever ~ attacks, each other attacking creature you control gets +1/+0",
    "bushido": "whenever ~ blocks, ~ gets +N/+N",
    "annihilator": "whenever ~ attacks, defending player sacrifices N permanents",
    "mobilize": "whenever ~ attacks, create N tapped and attacking 1/1 red warrior creature tokens",
    "storm": "when you cast ~, copy it for each earlier spell",
    "cascade": "when you cast ~, cascade",
    "madness": "when you discard ~, you may cast it without paying",
    "miracle": "when you draw ~, you may cast it without paying",
    "suspend": "at the beginning of your upkeep, you may cast it without paying",
    "rebound": "at the beginning of your upkeep, you may cast it without paying",
    "extort": "whenever you cast a spell, you may have each opponent lose 1 life and you gain 1 life",
    "evoke": "when ~ enters, sacrifice ~",
    "echo": "at the beginning of your upkeep, you may sacrifice ~",
    "living weapon": "when ~ enters, create a 0/0 black germ creature token, then attach ~ to it",
    "for mirrodin!": "when ~ enters, create a 2/2 red rebel creature token, then attach ~ to it",
    "job select": "when ~ enters, create a 1/1 hero creature token, then attach ~ to it",
    "undying": "when ~ dies, return ~ to the battlefield. put a +1/+1 counter on ~",
    "persist": "when ~ dies, return ~ to the battlefield. put a -1/-1 counter on ~",
    "afterlife": "when ~ dies, create N 1/1 spirit creature tokens with flying",
    "fabricate": "when ~ enters, create N 1/1 servo artifact creature tokens",
    "warp": "at the beginning of the end step, exile ~",
    "dash": "at the beginning of the end step, return ~ to its owner's hand",
    "blitz": "at the beginning of the end step, sacrifice ~",
}
_EVENTS = {
    "enters": r"~(?: or another \w+)? enters",
    "dies": r"~(?:[\w ]* or)? (?:dies|is put into a graveyard from the battlefield)",
    "leaves": r"~(?:[\w ]* or)? leaves the battlefield|you sacrifice ~",
    "arrival": r"(?:\ban?|another|more) [\w ]+ enters?|landfall",
    "death": r"(?:\ban?|another|more|equipped|enchanted) [\w ]+ (?:dies|die)\b",
    "attack": r"attack",
    "block": r"block",
    "cast": r"\bcasts?\b|becomes the target",
    "combat-damage": r"deals? combat damage",
    "damage": r"deals? damage",
    "discard": r"discard|cycle",
    "sacrifice": r"sacrifices? (?!~)",
    "upkeep": r"beginning of [\w' ]*upkeep",
    "draw": r"beginning of [\w' ]*draw step",
    "precombat-main": r"beginning of [\w' ]*(?:first|precombat) main",
    "beginning-of-combat": r"beginning of (?:each )?combat",
    "end": r"beginning of [\w' ]*end step",
}
_TRIGGER = re.compile(r"((?:when|whenever|at) .+?), (?!(?:non)?[\w-]+,? (?:or|and) (?!its))(?:if [^,]+, )?(.*)")


def normalise(text: str, name: str) -> str:
    """Lowercase, without reminder text or the abilities that it grants, and with `~` for the card."""
    text = text.replace("’", "'").replace("−", "-").replace("“", '"').replace("”", '"')
    short = re.split(", | the | of ", name)[0]
    for own in (name, short) if len(short) > 2 else (name,):
        text = re.sub(rf"(?<!\w){re.escape(own)}(?!\w)", "~", text) if own and own in text else text
    text = re.sub(r""" ?\([^)\n]*\)?| ?"[^"\n]*"?|(?<=with) '[^\n]*""", "", text.lower())
    return _SELF.sub("~", text).replace("enters the battlefield", "enters").strip()


def _key(text: str) -> int:
    return zlib.crc32(" ".join(re.findall(r"[\w~/+-]+", text)[:4]).encode()) & 0xFFFF


def read_costs(text: str) -> tuple[tuple[Effect, ...], int]:
    """The costs other than mana, and how much mana."""
    symbols = re.findall(r"\{([^}]+)\}", text)
    mana = sum(int(s[:6]) if s.isdigit() else s not in ("t", "q", "x", "e") for s in symbols)
    costs = [Effect("tap", "self")] * ("t" in symbols)
    costs += [Effect("pay", "you", 2, detail="phyrexian")] * text.count("/p}")
    for part in re.split(r", (?=[a-z]+ )(?!or )| and (?=pay|exile|sacrifice|discard|return)", text):
        costs += read_effects(part)
    return tuple(costs), mana


def read_ability(text: str) -> Ability | None:
    """One activated or triggered ability, from normalised text."""
    if keyword := _KEYWORD_LINE.fullmatch(text):
        name = "landcycling" if keyword["name"].endswith("cycling") and len(keyword["name"]) > 7 else keyword["name"]
        if name in _KEYWORDS:
            rules = (
                _KEYWORDS[name]
                .replace("COST", (keyword["cost"] or "{0}").rstrip("."))
                .replace("N", keyword["number"] or "1")
            )
            ability = read_ability(rules)
            return ability and replace(ability, name=name.removeprefix("land"))
    if chapter := re.match(r"[ivx]+(?:, [ivx]+)* — (.*)", text):
        return Ability("triggered", read_effects(chapter[1]), key=_key(chapter[1]), events="chapter")
    if trigger := _TRIGGER.match(text):
        events = " ".join(name for name, pattern in _EVENTS.items() if re.search(pattern, trigger[1]))
        effects = read_effects(trigger[2])
        if re.match(r"when\w* ~", trigger[1]) and " or another " not in trigger[1]:
            effects = _it_is_self(effects)
        return Ability("triggered", effects, key=_key(text), events=events or "other")
    if activated := re.match(r"([^.:]+): (.*)", text):
        effects = read_effects(activated[2])
        if loyalty := re.fullmatch(r"([+-]?)(\d{1,3}|x)", activated[1]):
            amount = loyalty[1].replace("-", "-1*").strip("+") + "x" if loyalty[2] == "x" else int(loyalty[0])
            return Ability("loyalty", effects, (Effect("counters", "self", amount, "", "loyalty"),), _key(activated[2]))
        costs, mana = read_costs(activated[1])
        kind = "mana" if effects and effects[0].op == "mana" else "activated"
        return Ability(kind, effects, costs, _key(activated[2]), mana=mana)
    return None


def _it_is_self(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """In "when ~ enters, sacrifice it", nothing else has been named that "it" could be."""
    for index, effect in enumerate(effects):
        if effect.who in ("target", "targets", "each", "choice") or effect.op in ("token", "search", "dig"):
            break
        if effect.who == "it" and effect.op != "damage":
            effects = (*effects[:index], replace(effect, who="self"), *effects[index + 1 :])
    return effects


def _read_statics(line: str) -> list[Effect]:
    statics: list[Effect] = []
    if shock := re.match(r"as ~ enters, (?:[^.]*\. then )?you may pay (\d+) life", line):
        return [Effect("shock", "self", int(shock[1]))]
    if tapped := re.match(r"(?:if (.+), )?(?:~|it) enters tapped(?: unless ([^.]+))?", line):
        when = read_condition(tapped[1]) if tapped[1] else negated(read_condition(tapped[2])) if tapped[2] else ""
        statics.append(Effect("enters-tapped", "self", when=when))
    if counters := re.match(
        rf"(?:if (.+), )?(?:~|it) enters (?:tapped )?with ({COUNT}) (\S+) counters? on \w+(?: for each (.*))?",
        line,
    ):
        amount = times(read_count(counters[2]), read_quantity(counters[4])) if counters[4] else read_count(counters[2])
        amount = "delved" if "exiled with it" in line else amount
        when = read_condition(counters[1]) if counters[1] else ""
        statics.append(Effect("enters-with", "self", amount, detail=counters[3], when=when))
    if sized := re.match(
        r"~'s (power and toughness|power|toughness) (?:are each|is) equal to ([^.]+?)(?:$|\.| and its)", line
    ):
        size = read_quantity(sized[2])
        statics.append(
            Effect("boost", "self", size if "power" in sized[1] else 0, second=size if "tough" in sized[1] else 0)
        )
    elif enchant := re.match(r"enchant ([\w ,]+)$", line):
        statics.append(Effect("enchant", what=read_filter(enchant[1])))
    elif replaced := re.match(
        r"if a card (?:or token )?would be put into (a|an opponent's) graveyard from anywhere, (?:instead )?exile",
        line,
    ):
        statics.append(Effect("exile-instead", "players" if replaced[1] == "a" else "opponent"))
    elif stuck := re.match(r"(~|enchanted \w+) doesn't untap during", line):
        statics.append(Effect("stays-tapped", "self" if stuck[1] == "~" else "attached"))
    elif body := re.search(r"(?:~ is|(?:it|he|she)'s) an? (\d{1,2})/(\d{1,2}) [\w ]*creature", line):
        statics.append(Effect("animate", "self", int(body[1]), second=int(body[2])))
    elif line.startswith("you control enchanted"):
        statics.append(Effect("control", "attached"))
    elif not statics:
        statics += [replace(e, op="boost") for e in read_effects(line) if e.op == "pump" and e.who != "choice"]
    return statics


def _read_keywords(line: str) -> list[re.Match[str]]:
    """The keywords of a line that holds nothing else."""
    parts = [line] if "—" in line else re.split("[,;] ", line)
    found = [_KEYWORD_LINE.fullmatch(part) for part in parts]
    short = all(m and (len(m["name"].split()) <= 2 or m["name"].startswith("protection")) for m in found)
    return [m for m in found if m] if short and (not line.endswith(".") or "—" in line) else []


def compile_text(
    text: str, name: str, is_spell: bool
) -> tuple[tuple[str, ...], tuple[Ability, ...], tuple[Effect, ...]]:
    """A face's keywords, abilities and static effects."""
    keywords: list[str] = []
    abilities: list[Ability] = []
    statics: list[Effect] = []
    spell = ""
    for line in normalise(text, name).split("\n"):
        if line.startswith("companion —"):
            keywords.append("companion")
            statics += [Effect("larger-deck", amount=20)] * ("twenty cards more" in line)
            continue
        line = _ABILITY_WORD.sub("", line.strip())
        if not line or (line.startswith("choose ") and line.endswith("—")):
            continue
        # The log announces a delayed or reflexive trigger on its own, and may cut its text short.
        if later := re.search(r"(?:\. |you do, )((?:at the beginning of|when you do,) .*)", line):
            abilities += filter(None, [read_ability(later[1])])
        if mode := re.match(r"(?:• |\+ .*?— )(?:[\w ]+ — )?(.*)", line):
            abilities.append(Ability("mode", read_effects(mode[1]), key=_key(mode[1])))
        elif not re.match("enchant |[ivx, ]+ —", line) and (found := _read_keywords(line)):
            for keyword in found:
                _add_keyword(keyword, keywords, abilities, statics)
        elif cost := re.match(r"as an additional cost to cast ~, (.*)|.*?you may (.*) rather than pay", line):
            costs, mana = read_costs(cost[1] or cost[2])
            abilities.append(Ability("cost", costs=costs, mana=mana, name="additional" if cost[1] else "alternative"))
        elif ability := read_ability(line):
            abilities.append(ability)
        elif is_spell:
            spell += line + " "
        else:
            statics += _read_statics(line)
    if effects := read_effects(spell):
        abilities.append(Ability("spell", effects))
    if chapters := re.findall(r"^(?:[IVX]+, )*([IVX]+) —", text, re.MULTILINE):
        numerals = ["I", "II", "III", "IV", "V", "VI"]
        statics.append(Effect("saga", amount=numerals.index(chapters[-1]) + 1 if chapters[-1] in numerals else 3))
    return tuple(keywords), tuple(abilities), tuple(statics)


def _add_keyword(keyword: re.Match[str], keywords: list[str], abilities: list[Ability], statics: list[Effect]) -> None:
    name, number = keyword["name"], keyword["number"]
    if name.startswith("protection"):
        keywords += [f"protection from {word}" for word in re.findall(r"from (?:all |each )?(\w+)", name)]
        return
    keywords.append(f"{name} {number}" if name == "toxic" else name)
    ability = read_ability(keyword[0])
    if ability and ability.kind == "activated":
        abilities.append(ability)
    elif keyword["cost"]:
        costs, mana = read_costs(keyword["cost"])
        abilities.append(Ability("cost", costs=costs, mana=mana, name=name))
    counter = {
        "modular": "+1/+1",
        "graft": "+1/+1",
        "fading": "fade",
        "vanishing": "time",
        "sunburst": "charge",
    }
    if name in counter:
        statics.append(Effect("enters-with", "self", read_count(number) if number else "colors", detail=counter[name]))


def quoted_ability(face: Face, text: str, triggered: bool) -> Ability:
    """The ability that the log quotes. A quotation leaves out the costs, and stops after 100 letters."""
    normal = _ABILITY_WORD.sub("", normalise(text, face.name))
    cut = normal.endswith("...")
    normal = normal.rpartition(" ")[0] if cut else normal
    quoted = read_ability(normal)
    if quoted is None or (quoted.kind == "triggered") != triggered:
        quoted = Ability("triggered" if triggered else "activated", read_effects(normal), key=_key(normal))
    kinds = ("triggered", "mode") if triggered else ("activated", "loyalty")
    ops = [effect.op for effect in quoted.effects]

    def likeness(own: Ability) -> int:
        same = sum(op == effect.op for op, effect in zip(ops, own.effects, strict=False))
        same += sum(a.amount == b.amount != 1 for a, b in zip(quoted.effects, own.effects, strict=False))
        if quoted.name:
            return 9 * (own.name == quoted.name)
        if triggered and quoted.events and set(quoted.events.split()).isdisjoint(own.events.split()):
            return 0
        return 2 * (own.key == quoted.key) + same + (cut and own.events == quoted.events)

    candidates = [ability for ability in face.abilities if ability.kind in kinds]
    own = max(candidates, key=likeness, default=None)
    if own is None or not (likeness(own) or (len(candidates) == 1 and not text)):
        return quoted
    effects = own.effects if cut or own.name or not text else quoted.effects
    return replace(
        own, kind="triggered" if triggered else own.kind, effects=effects, events=quoted.events or own.events
    )


def quoted_modes(face: Face, modes: tuple[str, ...]) -> tuple[Effect, ...]:
    return tuple(effect for mode in modes for effect in read_effects(normalise(mode, face.name)))
