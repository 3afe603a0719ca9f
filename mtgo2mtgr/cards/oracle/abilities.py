"""Compiles a face's rules text, a paragraph at a time."""

import re
import zlib
from dataclasses import dataclass, field, replace

from .. import effects as fx
from ..mana_costs import read_mana_cost
from ..model import Ability, AbilityKind, Occasion
from ..stakes import stakes_of
from ..terms import AllOf, AtLeast, Circumstance, Condition, Duration, Quantity, Times, Unless, Value, Who
from .keywords import ENTERS_WITH, UNREAD_KEYWORDS, keywords_in, spelled_out
from .mana import read_cost_changes, read_mana_statics, with_mana_condition
from .phrases import read_filter
from .sentences import read_sentences
from .statics import read_statics
from .unread import shortfall

_SELF = re.compile(
    r"\bthis (?:creature|land|artifact|enchantment|permanent|spell|card|token|aura|equipment|vehicle|saga"
    r"|planeswalker|class|battle|room|case|spacecraft|siege)\b"
)
_ALTERNATIVES = re.compile(r"\b(?!enters|attacks|dies|turn)(?:[a-z]+, ){2,}or (?=[a-z])")
ABILITY_WORD = re.compile(r"^(?!choose|[ivx, ]+ —)[a-z' 0-9!,-]{3,30} — (?=\S)")
_NUMERALS = ("I", "II", "III", "IV", "V", "VI")
_OCCASIONS = {
    Occasion.ENTERS: r"~(?: or another \w+)? enters?\b",
    Occasion.DIES: r"~(?:[\w ]* or)? (?:dies|is put into a graveyard from the battlefield)",
    Occasion.LEAVES: r"~(?:[\w ]* or)? leaves the battlefield|you sacrifice ~",
    Occasion.ANOTHER_ENTERS: r"(?:\ban?|another|more) [\w +/-]+ enters?|landfall",
    Occasion.ANOTHER_DIES: r"(?:\ban?|another|more|equipped|enchanted) [\w +/-]+ "
    r"(?:dies|die|(?:is|are) put into (?:a|your|an opponent's) graveyard from the battlefield)\b",
    Occasion.ATTACK: r"attack",
    Occasion.BLOCK: r"block",
    Occasion.CAST: r"\bcasts?\b|becomes the target",
    Occasion.COMBAT_DAMAGE: r"deals? combat damage",
    Occasion.DAMAGE: r"deals? damage",
    Occasion.DEALT_DAMAGE: r"is dealt (?:combat )?damage",
    Occasion.GAINS_LIFE: r"gains? life",
    Occasion.DISCARD: r"discard|cycle",
    Occasion.SACRIFICE: r"sacrifices? (?!~)",
    Occasion.UPKEEP: r"beginning of [\w' ]*upkeep",
    Occasion.DRAW_STEP: r"beginning of [\w' ]*draw step",
    Occasion.MAIN_PHASE: r"beginning of [\w' ]*(?:first|precombat) main",
    Occasion.COMBAT: r"beginning of (?:each )?combat",
    Occasion.END_OF_COMBAT: r"^at end of combat",
    Occasion.END_STEP: r"beginning of [\w' ]*end step",
}
_TRIGGER = re.compile(r"((?:when|whenever|at) .+?), (?!(?:non)?[\w-]+,? (?:or|and) (?!its))(?:if [^,]+, )?(.*)")


_WATCHED = re.compile(
    r"when\w* (?:(?:~ or )?(?:an?|one or more|(?=another)) ?(.+?) "
    r"(?:enters?|dies?|attacks?|blocks?|leaves?|is put into)\b"
    r"|[\w ]+? (?:casts?|discards?|sacrifices?) (?:an?|your \w+|their \w+|(?=another)) ?(.+))"
)
_BAND = re.compile(r"level (\d+)(?:-(\d+)|\+)|(?:\{[^}]+\})+: level (\d)|(\d+)\+ \| (.*)")
_KEYWORD_SAYS = {"exile the unearthed creature": "at the beginning of the end step, exile ~"}
_SIZE = re.compile(r"(\d{1,3})/(\d{1,3})")


def normalise(text: str, name: str) -> str:
    """Lowercase, without reminder text or the abilities that it grants, and with `~` for the card."""
    text = text.replace("’", "'").replace("−", "-").replace("“", '"').replace("”", '"')
    short = re.split(", | the | of ", name)[0]
    for own in (name, short) if len(short) > 2 else (name,):
        text = re.sub(rf"(?<!\w){re.escape(own)}(?!\w)", "~", text) if own and own in text else text
    text = re.sub(r""" ?\([^)\n]*\)?| ?"[^"\n]*"?|(?<=with) '[^\n]*""", "", text.lower())
    text = _ALTERNATIVES.sub(lambda words: words[0].replace(", or ", ", ").replace(", ", " or "), text)
    return _SELF.sub("~", text).replace("enters the battlefield", "enters").strip()


def key_of(text: str) -> tuple[int, ...]:
    words = re.findall(r"[\w~/+-]+", text)
    return tuple(zlib.crc32(" ".join(words[:count]).encode()) & 0xFFF for count in (4, 10))


def read_costs(text: str) -> Ability:
    """As a way to pay: the costs other than mana, and how much mana."""
    symbols = re.findall(r"\{([^}]+)\}", text)
    mana = read_mana_cost(text)
    costs: list[fx.Effect] = [fx.Tap(who=Who.SELF)] if "t" in symbols else []
    if crew := re.fullmatch(r"crew (\d+)", text):
        costs.append(fx.Crew(int(crew[1]), who=Who.YOU))
    missed: list[fx.Unread] = []
    for part in re.split(r", (?=[a-z]+ )(?!or )| and (?=pay|exile|sacrifice|discard|return)", text):
        reading = read_sentences(part)
        costs += reading.effects
        missed += reading.unread
    return Ability(AbilityKind.COST, costs=tuple(costs), mana=mana, unread=tuple(missed))


def read_as(kind: AbilityKind, text: str) -> Ability:
    """Sentences with no cost or trigger before them."""
    reading = read_sentences(text)
    return Ability(kind, tuple(reading.effects), key=key_of(text), unread=tuple(reading.unread))


def read_ability(text: str) -> Ability | None:
    """One activated or triggered ability, from normalised text."""
    text = _KEYWORD_SAYS.get(text.rstrip("."), text)
    if re.match(r"\d+ spells? cast before", text):  # storm, in older logs
        text = f"when you cast ~, {text}"
    if delayed := re.fullmatch(r"(?!when|at )([^.:]+) (at the beginning of [^.,]+|at end of combat)\.?", text):
        text = f"{delayed[2]}, {delayed[1]}"
    if keyword := spelled_out(text):
        ability = read_ability(keyword[1])
        return ability and replace(ability, name=keyword[0], unread=())
    if chapter := re.match(r"[ivx]+(?:, [ivx]+)* — (.*)", text):
        return replace(read_as(AbilityKind.TRIGGERED, chapter[1]), occasions=(Occasion.CHAPTER,))
    if trigger := _TRIGGER.match(text):
        occasions = tuple(name for name, pattern in _OCCASIONS.items() if re.search(pattern, trigger[1]))
        ability = replace(
            read_as(AbilityKind.TRIGGERED, trigger[2]), key=key_of(text), occasions=occasions or (Occasion.OTHER,)
        )
        if watched := _WATCHED.match(trigger[1]):
            ability = replace(ability, about=read_filter(watched[1] or watched[2]))
        is_its_own = re.match(r"when\w* ~|when you do$", trigger[1]) and " or another " not in trigger[1]
        return replace(ability, effects=_it_is_self(ability.effects)) if is_its_own else ability
    if activated := re.match(r"([^.:]+): (.*)", text):
        ability = read_as(AbilityKind.ACTIVATED, activated[2])
        is_its_own = re.match(r"(?:if )?~|it ", activated[2]) is not None
        if is_its_own:
            ability = replace(ability, effects=_it_is_self(ability.effects))
        return with_mana_condition(_with_cost(ability, activated[1]), activated[2])
    return None


def _with_cost(ability: Ability, cost: str) -> Ability:
    if loyalty := re.fullmatch(r"([+-]?)(\d{1,3}|x)", cost):
        amount: Quantity = int(cost) if loyalty[2] != "x" else Times(-1, Value.X) if loyalty[1] == "-" else Value.X
        return replace(ability, kind=AbilityKind.LOYALTY, costs=(fx.AddCounters(amount, "loyalty", who=Who.SELF),))
    paid = read_costs(cost)
    kind = AbilityKind.MANA if ability.effects and isinstance(ability.effects[0], fx.AddMana) else ability.kind
    return replace(ability, kind=kind, costs=paid.costs, mana=paid.mana, unread=paid.unread + ability.unread)


def _it_is_self(effects: tuple[fx.Effect, ...]) -> tuple[fx.Effect, ...]:
    """In "when ~ enters, sacrifice it", nothing else has been named that "it" could be."""
    for index, effect in enumerate(effects):
        if effect.who in (Who.TARGET, Who.TARGETS, Who.EACH, Who.CHOICE) or isinstance(
            effect, fx.CreateToken | fx.Search | fx.Dig
        ):
            break
        if effect.who is Who.IT and not isinstance(effect, fx.Damage):
            effects = (*effects[:index], replace(effect, who=Who.SELF), *effects[index + 1 :])
    return effects


@dataclass(slots=True)
class Compiled:
    """All that a face's text says."""

    keywords: list[str] = field(default_factory=list)
    abilities: list[Ability] = field(default_factory=list)
    statics: list[fx.Effect] = field(default_factory=list)
    granted: list[Ability] = field(default_factory=list)
    unread: list[fx.Unread] = field(default_factory=list)


def compile_text(text: str, name: str, is_spell: bool) -> Compiled:
    compiled, spell = Compiled(), ""
    band: Condition | None = None
    for line in normalise(text, name).split("\n"):
        if changes := read_cost_changes(ABILITY_WORD.sub("", line.strip())):
            compiled.statics += changes
        if found := _BAND.fullmatch(line):
            band, line = _band(found), found[5] or (line if found[3] else "")
        if band and (size := _SIZE.fullmatch(line)):
            compiled.statics.append(fx.Boost(int(size[1]), int(size[2]), sets_base=True, who=Who.SELF, when=band))
        elif band and (keywords := keywords_in(line)):
            compiled.statics.append(
                fx.Boost(keywords=tuple(each["name"] for each in keywords), who=Who.SELF, when=band)
            )
        elif _read_paragraph(line, compiled):
            continue
        elif is_spell:
            spell += ABILITY_WORD.sub("", line.strip()) + " "
        else:
            _add_statics(line, Circumstance.UNREAD if line.startswith(("max speed", "solved")) else band, compiled)
    if (ability := read_as(AbilityKind.SPELL, spell)).effects:
        compiled.abilities.append(ability)
    else:
        compiled.unread += ability.unread
    for granted in re.findall(r'"([^"\n]+)"', re.sub(r"\(.*?\)", "", text)):
        is_a_tokens = bool(re.search(rf'token[^"\n]*"{re.escape(granted)}', text))
        _add_granted(granted, name, is_a_tokens, compiled)
    compiled.statics += read_mana_statics(text, name)
    if re.search(r"may (?:cast|play) [^.]*exiled with (?:~|it)", normalise(text, name)):
        compiled.abilities = [replace(each, effects=tuple(map(_playable, each.effects))) for each in compiled.abilities]
    if chapters := re.findall(r"^(?:[IVX]+, )*([IVX]+) —", text, re.MULTILINE):
        compiled.statics.append(fx.Saga(_NUMERALS.index(chapters[-1]) + 1 if chapters[-1] in _NUMERALS else 3))
    return compiled


def _playable(effect: fx.Effect) -> fx.Effect:
    return replace(effect, playable=Duration.ALWAYS) if isinstance(effect, fx.ExileTop) else effect


def _band(found: re.Match[str]) -> Condition:
    """When the lines under a leveler's, a Class's or a Spacecraft's heading apply."""
    if found[4]:
        return AtLeast(Value.COUNTERS, int(found[4]))
    reached = AtLeast(Value.LEVEL, int(found[1] or found[3]))
    return AllOf((reached, Unless(AtLeast(Value.LEVEL, int(found[2]) + 1)))) if found[2] else reached


def _add_statics(line: str, band: Condition | None, compiled: Compiled) -> None:
    reading = read_statics(ABILITY_WORD.sub("", line.strip()))
    effects = reading.effects
    if band:
        effects = [replace(effect, when=AllOf((band, effect.when)) if effect.when else band) for effect in effects]
    compiled.statics += effects
    compiled.unread += reading.unread or shortfall(line, [], effects)


def _add_granted(text: str, name: str, is_a_tokens: bool, compiled: Compiled) -> None:
    """The log quotes an ability that uses the stack, whoever has it. A token has its own text."""
    granted = compile_text(text.replace("'", '"') if " '" in text else text, name, is_spell=False)
    lost = [] if is_a_tokens else [fx.Unread(stakes_of(effect), text.lower()) for effect in granted.statics]
    compiled.unread += [*lost, *granted.unread, *(unread for ability in granted.abilities for unread in ability.unread)]
    compiled.granted += () if is_a_tokens else granted.abilities


def _read_paragraph(line: str, compiled: Compiled) -> bool:
    """False for a spell's own text, or a static ability."""
    if line.startswith("companion —"):
        compiled.keywords.append("companion")
        if "twenty cards more" in line:
            compiled.statics.append(fx.LargerDeck(20))
        return True
    line = ABILITY_WORD.sub("", line.strip())
    if not line or (line.startswith("choose ") and line.endswith("—")):
        return True
    # The log announces a delayed or reflexive trigger on its own, and may cut its text short.
    if later := re.search(r"(?:\. |you do, )((?:at the beginning of|when you do,) .*)", line):
        compiled.abilities += filter(None, [read_ability(later[1])])
    if mode := re.match(r"(?:• |\+ .*?— )(?:[\w !'-]+ — )?(?:\{\w\} — )?(.*)", line):
        compiled.abilities.append(read_as(AbilityKind.MODE, mode[1]))
    elif not re.match("enchant |prototype |[ivx, ]+ —", line) and (found := keywords_in(line)):
        for keyword in found:
            _add_keyword(keyword, compiled)
    elif cost := re.match(r"as an additional cost to cast ~, (.*)|.*?you may (.*) rather than pay", line):
        compiled.abilities.append(
            replace(read_costs(cost[1] or cost[2]), name="additional" if cost[1] else "alternative")
        )
    elif prototype := re.match(r"prototype ((?:\{[^}]+\})+) — (\d+)/(\d+)", line):
        compiled.abilities.append(replace(read_costs(prototype[1]), name="prototype"))
        compiled.statics.append(fx.Prototype((int(prototype[2]), int(prototype[3]))))
    elif re.match(r"when|at |[ivx, ]+ —|[^.]+: ", line) and (ability := read_ability(line)):
        compiled.abilities.append(ability)
    else:
        return False
    return True


def _add_keyword(keyword: re.Match[str], compiled: Compiled) -> None:
    name, number = keyword["name"], keyword["number"]
    if name.startswith("protection"):
        compiled.keywords += [f"protection from {word}" for word in re.findall(r"from (?:all |each )?(\w+)", name)]
        return
    compiled.keywords.append(f"{name} {number}" if name == "toxic" else name)
    if name in UNREAD_KEYWORDS or name.rpartition(" ")[0] in UNREAD_KEYWORDS:
        compiled.unread.append(fx.Unread((fx.Stake.LIFE, fx.Stake.BATTLEFIELD), keyword[0]))
    ability = read_ability(keyword[0])
    if ability and ability.kind is AbilityKind.ACTIVATED:
        compiled.abilities.append(ability)
    elif keyword["cost"]:
        compiled.abilities.append(replace(read_costs(keyword["cost"]), name=name))
    if name in ENTERS_WITH:
        compiled.statics += read_statics(ENTERS_WITH[name].replace("N", number or "1")).effects
