"""The templates: each reads one kind of clause in rules text. Of two that overlap, the earlier wins."""

import re
from collections.abc import Callable, Iterator

from .model import Amount, Effect, Op, Who
from .phrases import (
    COUNT,
    PLAYER,
    read_count,
    read_filter,
    read_quantity,
    read_subject,
    times,
)

KEYWORDS = (
    "flying", "first strike", "double strike", "trample", "deathtouch", "lifelink", "vigilance",
    "indestructible", "infect", "wither", "haste", "hexproof", "reach", "menace",
)  # fmt: skip
_KEYWORD = re.compile(rf"{'|'.join(KEYWORDS)}|toxic \d+|protection from (?:the color of your choice|\w+)")

_VERBS = (
    "you|draws?|gains?|loses?|puts?|create|exile|destroy|return|sacrifices?|discards?|search|scry|surveil"
    "|untap|tap|it|its|that|each player|each opponent|target player|target opponent|shuffles?|attach|~"
)
_END = (
    rf"(?=$|[.;]|,? then | and (?:{_VERBS}) |, (?:{_VERBS}|where|and you) | unless | if "
    r"| until | instead|(?<!value)(?<!cost)(?<!than or) equal to| for each)"
)
_THING = rf"(?P<thing>[^.;]+?){_END}"
_SUBJECT = (
    r"(?P<thing>~|\b(?:it|he|she|they)|(?:^|(?<=, )|(?<=then ))(?:(?!,|then )[^.])+?"
    r"|(?:up to \w+ |another |other )*target (?:(?!,| and )[^.])+?)"
)
_WHO = rf"(?:(?P<who>{PLAYER}) (?:who [^,.]+? )?(?:may |also )?)?"
_N = rf"(?P<n>{COUNT})"
_SIGNED = r"[+-](?:\d+|x)"
_LIBRARY = r"(?:your|their|his or her|that player's|target player's) library"

_Match = re.Match[str]
Build = Callable[[_Match, Who], Iterator[Effect]]
TEMPLATES: list[tuple[str, str, Build]] = []


def _template(hint: str, pattern: str) -> Callable[[Build], Build]:
    """`hint` is in every sentence that the pattern fits, and saves compiling it for the others."""

    def register(build: Build) -> Build:
        TEMPLATES.append((hint, pattern, build))
        return build

    return register


def _amount(match: _Match, written: Amount | None = None) -> Amount:
    """The number in the match, unless the rest of the sentence says what it stands for."""
    written = read_count(match.groupdict().get("n")) if written is None else written
    rest = match.string[match.end() :]
    defined = re.search(r"where x is ([^;]*)", match.string) if "x" in str(written) else None
    if found := defined or re.match(r"(?: until end of turn)? (?:equal to|for each) (.*?)(?:$| to |, | and )", rest):
        return times(written, read_quantity(found[1]))
    return "-1*x" if written == "-x" else written


def _on_things(hint: str, pattern: str, op: Op, detail: str = "") -> None:
    @_template(hint, pattern)
    def build(match: _Match, player: Who) -> Iterator[Effect]:
        for phrase in re.split(r" and (?=target|up to|all |each )", match["thing"]):
            who, what, count = read_subject(phrase)
            yield Effect(op, "it" if who == "player" else who, count, what, detail)


def _for_player(hint: str, pattern: str, op: Op, detail: str = "") -> None:
    @_template(hint, pattern)
    def build(match: _Match, player: Who) -> Iterator[Effect]:
        yield Effect(op, player, _amount(match), read_filter(match.groupdict().get("what") or ""), detail)


@_template(
    "damage equal",
    rf"(?P<biter>target creature[^,.]*?|\bit|that creature) deals damage equal to its power to {_THING}",
)
def _bite(match: _Match, player: Who) -> Iterator[Effect]:
    who, what, _ = read_subject(match["biter"])
    yield Effect("choose", who, what=what)
    who, what, _ = read_subject(match["thing"])
    yield Effect("bite", who, what=what)


@_template("fight", rf"{_SUBJECT} fights? (?P<other>[^.]+)")
def _fight(match: _Match, player: Who) -> Iterator[Effect]:
    who, what, _ = read_subject(match["thing"].removeprefix("have "))
    yield Effect("choose", who, what=what)
    yield Effect("fight", "target", what="creature")


@_template(
    "damage",
    rf"(?:deals?|and) (?:{_N} )?damage(?: equal to (?P<equal>[^.]+?))?"
    r"(?: (?:to|(?P<divided>divided)[\w ,]*? among) (?P<thing>[^.;]+?)"
    rf"(?:{_END}|(?= and {COUNT} damage))|$|(?= instead))",
)
def _damage(match: _Match, player: Who) -> Iterator[Effect]:
    amount = read_quantity(match["equal"]) if match["equal"] else _amount(match)
    if match["divided"]:
        yield Effect("damage", "targets", amount, "any", "divided")
        return
    for phrase in re.split(r" and (?=each )", match["thing"] or "it"):
        who, what, _ = read_subject(phrase)
        yield Effect("damage", who, amount, what)


@_template(
    "exile",
    r"exile (?P<thing>[^.]+?)(?:, then |\. |, and )return (?:it|that card"
    r"|them|those cards|him|her) to the battlefield(?P<how>[^.]*)",
)
def _blink(match: _Match, player: Who) -> Iterator[Effect]:
    who, what, _ = read_subject(match["thing"])
    yield Effect("blink", who, 1, what, "transformed" if "transformed" in match["how"] else "")


@_template(
    "search",
    rf"{_WHO}search(?:es)? {_LIBRARY}(?: and/or graveyard)? for (?:up to )?(?:{_N} |any number of )?"
    r"(?P<what>.+?)(?:, | and )(?=put|reveal|exile|then|shuffle)(?P<how>.*)",
)
def _search(match: _Match, player: Who) -> Iterator[Effect]:
    how, what, count = match["how"], read_filter(match["what"]), _amount(match)
    places = {"battlefield": "battlefield", "graveyard": "graveyard", "on top": "top", "exile": "exile"}
    place = next((zone for words, zone in places.items() if words in how), "hand")
    if place == "battlefield" and "the other into your hand" in how:
        yield Effect("search", player, 1, what, "hand")
        count = 1
    yield Effect("search", player, count, what, place + " tapped" * ("tapped" in how))


@_template("the top", rf"(?:look at|reveal) the top (?:{_N} )?cards? of your library(?P<how>.*)")
def _dig(match: _Match, player: Who) -> Iterator[Effect]:
    how = match["how"]
    taken = re.search(
        rf"(?:put|reveal) (?:up to )?({COUNT}|all|any number|that card"
        r"|it)\b[^.]*?(into your hand|onto the battlefield)",
        how,
    )
    second: Amount = 0
    if taken:
        second = (
            "?"
            if taken[1] in ("all", "any number", "x")
            else 1
            if taken[1] in ("it", "that card")
            else read_count(taken[1])
        )
    rests = {"exile the rest": "exile", "graveyard": "graveyard", "bottom": "bottom"}
    rest = next((zone for words, zone in rests.items() if words in how), "top")
    place = "battlefield" if taken and "onto" in taken[2] else "hand"
    if "back on top" in how and rest != "top" and not taken:
        second, place = 1, "top"
    count = _amount(match)
    yield Effect("dig", "you", count, "", f"{place} {rest}", second)
    if more := re.search(rf"was kicked, put ({COUNT}) of", how):
        yield Effect("dig", "you", count, "", f"{place} {rest}", read_count(more[1]), "kicked", instead=True)
    if "and exile one of them" in how:
        yield Effect("exile-top", "you", 1, detail="this turn")
    if re.search("(?:lose|loses) life equal to", how):
        yield Effect("lose", "you", "its-mv")


@_template("exile", rf"{_WHO}exiles? the top (?:{_N} )?cards? of (?P<whose>{_LIBRARY})")
def _exile_top(match: _Match, player: Who) -> Iterator[Effect]:
    yield Effect("exile-top", "opponent" if "player's" in match["whose"] else player, _amount(match))


@_template(
    "graveyard",
    rf"{_WHO}exiles? (?:all (?:the )?cards from )?(?P<whose>[\w~' ]+?) graveyards?(?![\w ]*(?:card|from))",
)
def _exile_graveyard(match: _Match, player: Who) -> Iterator[Effect]:
    whose = match["whose"]
    if chosen := re.match(r"(.+?) from (?:a single|your|their|an?|target player's|an opponent's)$|(.+?) from$", whose):
        who, what, count = read_subject(chosen[1] or chosen[2])
        yield Effect("exile", who, count, what + " yours" * whose.endswith("your"), "graveyard")
    else:
        owners: dict[str, Who] = {"target": "target", "opponent": "opponent", "your": "you", "their": player}
        yield Effect("exile-graveyard", next((who for word, who in owners.items() if word in whose), "players"))


@_template(
    "graveyard",
    r"(?:return|put) (?P<thing>[^.]+?) from (?:your|a|their|an opponent's|all) graveyards? (?:on)?to (?P<how>[^.,]+)",
)
def _from_graveyard(match: _Match, player: Who) -> Iterator[Effect]:
    who, what, count = read_subject(match["thing"])
    if "battlefield" in match["how"]:
        how = " ".join(word for word in ("tapped", "attacking") if word in match["how"])
        yield Effect("reanimate", who, count, what, how)
    else:
        yield Effect("regrow", who, count, what)


@_template(
    "to the battlefield",
    r"(?:return|puts? (?=all cards))(?: ?(?P<thing>~|it|that card|them|those cards|the exiled cards?|him|her"
    r"|all cards they exiled this way)) (?:on)?to the battlefield(?P<how>[^.,]*)",
)
def _come_back(match: _Match, player: Who) -> Iterator[Effect]:
    how = " ".join(word for word in ("tapped", "transformed") if word in match["how"])
    who: Who = "self" if match["thing"] == "~" else "" if "exiled" in match["thing"] else "it"
    yield Effect("return-exiled", who, detail=f"battlefield {how}".strip())


@_template("counter", rf"puts? {_N} (?P<name>\S+(?: strike)?) counters? on {_THING}")
def _counters(match: _Match, player: Who) -> Iterator[Effect]:
    who, what, _ = read_subject(match["thing"])
    yield Effect("counters", who, _amount(match), what, match["name"])


@_template("counter", rf"remove (?:{_N}|all) (?P<name>\S+) counters? from {_THING}")
def _uncounter(match: _Match, player: Who) -> Iterator[Effect]:
    yield Effect("uncounter", read_subject(match["thing"])[0], _amount(match), "", match["name"])


@_template(
    "create",
    rf"{_WHO}creates? (?:[\w ]+, )?(?:{_N} )?(?P<what>[^.]*?)\btokens?(?P<how>(?: with| that)[^.]*?)?(?:{_END}|(?= ))",
)
def _token(match: _Match, player: Who) -> Iterator[Effect]:
    pt = re.search(r"\d+/\d+", match["what"])
    words = re.sub(r"\S+/\S+|\band\b|,", "", match["what"]).split()
    keywords = _KEYWORD.findall(match.string[match.end("what") :])
    attacking = ["attacking", "tapped"] * ("and attacking" in match.string)
    detail = ",".join([pt[0] if pt else "", *keywords])
    yield Effect("token", player, _amount(match), " ".join(dict.fromkeys(words + attacking)), detail)


@_template("become", rf"{_SUBJECT} becomes? an? (?P<pt>\d+/\d+ )?(?P<what>[^.]*?creature)(?P<how>[^.]*)")
def _animate(match: _Match, player: Who) -> Iterator[Effect]:
    who, what, _ = read_subject(match["thing"])
    pt = re.search(r"(\d+)/(\d+)", match[0])
    size: tuple[Amount, Amount] = (
        (int(pt[1]), int(pt[2])) if pt else ("its-mv",) * 2 if "mana value" in match[0] else ("?", "?")
    )
    lasting = ["lasting"] * ("until" not in match.string)
    words = ["artifact"] * ("artifact" in match["what"]) + _KEYWORD.findall(match["how"]) + lasting
    yield Effect("animate", who, size[0], what, ",".join(words), size[1])


@_template(
    "/",
    rf"{_SUBJECT} (?:each )?(?:gains? [\w ,]+ and )?gets? (?:an additional )?(?P<p>{_SIGNED})/(?P<t>{_SIGNED})"
    r"(?P<how>(?:,? and|,) (?:gains?|ha[sv]e?) [^.]*?(?=$|\.| until| as long))?",
)
def _pump(match: _Match, player: Who) -> Iterator[Effect]:
    who, what, _ = read_subject(match["thing"])
    sizes = [_amount(match, text.lstrip("+") if "x" in text else int(text[:8])) for text in (match["p"], match["t"])]
    yield Effect(
        "pump",
        "it" if who == "player" else who,
        sizes[0],
        what,
        ",".join(_KEYWORD.findall(match[0][len(match["thing"]) :])),
        sizes[1],
    )


@_template("", rf"{_SUBJECT} (?:gains?|has|have) (?P<how>(?:(?:{_KEYWORD.pattern})(?:,? and |, )?)+)")
def _grant(match: _Match, player: Who) -> Iterator[Effect]:
    who, what, _ = read_subject(match["thing"])
    yield Effect("pump", "it" if who == "player" else who, 0, what, ",".join(_KEYWORD.findall(match["how"])))


@_template("sacrifice", rf"{_WHO}sacrifices? {_THING}")
def _sacrifice(match: _Match, player: Who) -> Iterator[Effect]:
    who, what, count = read_subject(match["thing"])
    if who in ("self", "it", "attached", "player"):
        yield Effect("sacrifice", "it" if who == "player" else who)
    else:
        yield Effect("sacrifice", player, "all" if who == "each" else count, what)


@_template("{e}", r"(?P<verb>get|pay) (?:any amount of )?(?:\{e\})+")
def _energy(match: _Match, player: Who) -> Iterator[Effect]:
    yield Effect("energy", "you", match[0].count("{e}") * (1 if match["verb"] == "get" else -1))


@_template("add", r"\badd (?P<what>[^.]+)")
def _mana(match: _Match, player: Who) -> Iterator[Effect]:
    options = re.findall(r"(?:\{[wubrgc]\})+", match["what"])
    colors = "".join(sorted(set(re.findall("[wubrgc]", "".join(options))))).upper() or "WUBRG"
    counted = re.match(_N, match["what"])
    yield Effect("mana", "you", len(options[0]) // 3 if options else read_count(counted and counted[0]), detail=colors)


_on_things("counter", rf"\bcounter (?=target|that|it\b){_THING}", "counter")
_on_things("destroy", rf"destroy {_THING}", "destroy")
_for_player("exiled", r"return (?:the|all) (?:exiled cards?|cards exiled)[^.]* hands?", "return-exiled", "hand")
_for_player("hand", rf"{_WHO}exiles? (?:{_N} |~ )(?P<what>[^.]*?)from (?:your|their) hand", "exile-hand")
_for_player("exile", r"choose an? (?P<what>[^.]*?) from it[^.]*?(?:and|\.) exile that card", "exile-hand", "revealed")
_on_things("exile", rf"exile {_THING}", "exile")
_on_things("hand", r"return (?P<thing>[^.]+?) to (?:its owner's|their owners?'s?|your) hands?", "bounce")
_for_player("from your hand", rf"put {_N} cards? from your hand on (?P<what>top|the bottom)", "put-back")
_for_player(
    "hand",
    rf"{_WHO}puts? (?:up to )?{_N} (?P<what>[^.]*?) from (?:your|their) hand onto the battlefield",
    "put-from-hand",
)
_on_things("owner's library", r"put (?P<thing>[^.]+?) on top of its owner's library", "tuck", "top")
_on_things(
    "owner's library",
    r"put (?P<thing>[^.]+?) (?:on the bottom of|into) its owner's library",
    "tuck",
    "bottom",
)
_on_things(
    "owner",
    r"(?:the owner of )?(?P<thing>target [^.]+?|\bit)(?:'?s owner)? puts it on (?:their choice of )?the top or",
    "tuck",
    "bottom",
)
_on_things(
    "shuffle",
    r"shuffles? (?P<thing>~|it|target [^.]+?) into (?:their|its owner's) library",
    "tuck",
    "shuffle",
)
_for_player(
    "their graveyard", rf"{_WHO}puts? all (?:the )?cards from their graveyard on the", "exile-graveyard", "bottom"
)
_for_player("graveyard into", rf"{_WHO}shuffles? (?:their|your) graveyard into", "exile-graveyard", "shuffle")
_for_player("half", rf"{_WHO}(?:loses?|pays?) half (?:your|their) life", "lose", "half")
_for_player("graveyard into", rf"{_WHO}shuffles? (?:their|your) hand and graveyard into", "wheel")
_for_player("outside the game", r"from outside the game", "wish")
_for_player("life", rf"{_WHO}gains? (?:{_N} life|life(?= equal))", "gain")
_for_player("life", rf"{_WHO}loses? (?:{_N} life|life(?= equal))", "lose")
_for_player("life", rf"{_WHO}pays? {_N} life", "pay")
_for_player("poison", rf"{_WHO}gets? {_N} poison counter", "poison")
_for_player("draw", rf"{_WHO}draws? (?:{_N} |half x )?(?:additional )?cards?", "draw")
_for_player(
    "discard",
    rf"{_WHO}discards? (?:{_N} |(?P<what>~)|that card|your hand|their hand|all|up to|any number|it\b)",
    "discard",
)
_for_player("mill", rf"{_WHO}mills? {_N} card", "mill")
_for_player("", rf"{_WHO}(?:scry|scries|surveils?) {_N}", "scry")
_for_player("hand", rf"{_WHO}reveals? (?:their|his or her) hand", "reveal", "hand")
_for_player("explores", "explores", "reveal", "explore")
_for_player("shuffle", rf"{_WHO}shuffles?\b", "shuffle")
_for_player("investigate", "investigate", "token")
_for_player("amass", rf"amass (?:\w+ )?{_N}", "token", "0/0")
_for_player("proliferate", "proliferate", "proliferate")
_for_player("combat damage", r"prevent all combat damage that would be dealt this turn", "fog")
_for_player("prevent all", r"prevent all damage that sources of the color", "fog")
_for_player("copy it", r"copy it for each", "copy")
_for_player("cast", r"you may cast (?![^.]*(?:this turn|for as long))[^.]*without paying", "cast")
_for_player("cascade", "cascade|discover", "cast", "cascade")
_on_things("attach", r"attach (?:~|it) to (?P<thing>[^.]+)", "attach")
_on_things("untap", rf"\buntap (?!step|during){_THING}", "untap")
_on_things("tap", rf"\btap {_THING}", "tap")
_on_things("regenerate", rf"regenerate {_THING}", "regenerate")
_on_things("transform", rf"transform {_THING}", "transform")
_on_things("gain control", rf"gain control of {_THING}", "control")
_on_things("choose", rf"choose (?=target|up to \w+ target|any target){_THING}", "choose")
