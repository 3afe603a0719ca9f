"""MTGO's binary layouts, each declared once.

They parse the small frames, and build the sample logs and test input. The hot loops in
gamelog.py and states.py use `struct`, and property tests hold them equal to these.
"""

import construct as c

NetString = c.PascalString(c.VarInt, "utf8")

GameLog = c.Struct(
    "version" / c.Const(1, c.Int16ul),
    "token" / NetString,
    "kind" / c.Default(c.Int16ul, 4),
    "token_again" / c.Rebuild(NetString, c.this.token),
    "records" / c.GreedyRange(c.Struct("ticks" / c.Int64ul, "sender" / c.Default(NetString, ""), "text" / NetString)),
)

# Frames: the bytes of a MetaMessage in mtgo.log.

_Text = c.Prefixed(c.Int32ul, c.GreedyBytes)
_Cards = c.PrefixedArray(c.Int32ul, c.FocusedSeq("texture", "texture" / c.Int32ul, c.Padding(4)))

Frame = c.Prefixed(
    c.Int32ul, c.Struct("opcode" / c.Int16ul, "fingerprint" / c.Int16ul, "payload" / c.GreedyBytes), includelength=True
)
Line = c.Struct("game" / c.Int32ul, c.Padding(4), "speaker" / c.Int32ul, "text" / _Text)
Users = c.Struct(
    "game" / c.Int32ul,
    c.Padding(6),
    "users" / c.PrefixedArray(c.Int32ul, c.Struct("login" / c.Int32ul, "name" / _Text, c.Padding(3))),
)
Result = c.Struct(
    "game" / c.Int32ul,
    "first" / c.Int32ul,
    c.Padding(1),
    "seats" / c.PrefixedArray(c.Int32ul, c.Struct("result" / c.Int8ul, "seconds" / c.Int32sl)),
)
Deck = c.Struct("game" / c.Int32ul, "main" / _Cards, "side" / _Cards)
StateUpdate = c.Struct(
    "body" / c.Prefixed(c.Int32ul, c.GreedyBytes),
    "clocks" / c.Array(8, c.Int32sl),  # in 1/64 s
    "running" / c.Int32sl,
    "game" / c.Int32ul,
    "body_size" / c.Rebuild(c.Int32ul, c.len_(c.this.body)),
    "state_size" / c.Int32ul,
    "elements" / c.Int32ul,
    "priority" / c.Int32sl,
    "checksum" / c.Int32ul,
    "base_checksum" / c.Int32ul,
    c.Padding(1),
    "flags" / c.Int8ul,
    "sequence" / c.Int32ul,
)

# A delta is a run of instructions. The first layout that fits is the one meant.


def _count(field: c.Construct, low: int, high: int, offset: int = 0) -> c.Construct:
    shifted = c.ExprAdapter(field, lambda n, _: n - offset, lambda n, _: n + offset)
    return "count" / c.ExprValidator(shifted, lambda n, _: low <= n <= high)


Delta = c.GreedyRange(
    c.Select(
        c.Struct(_count(c.Int8ul, 1, 0x7F), "literal" / c.Bytes(c.this.count)),
        c.Struct(c.Const(b"\x80\x00"), "count" / c.Int24ul, "literal" / c.Bytes(c.this.count)),
        c.Struct(_count(c.Int8ul, 1, 0x7F, offset=0x80), "skip" / c.Int8sl),
        c.Struct(c.Const(b"\x80"), _count(c.Int8ul, 1, 0xFF), "skip" / c.Int16sl),
        c.Struct(c.Const(b"\x00"), "count" / c.Int16ul, "skip" / c.Int16sl),
    )
)

# A state is a run of elements.

State = c.GreedyRange(
    c.Prefixed(c.Int32ul, c.Struct("type" / c.Int32ul, "payload" / c.GreedyBytes), includelength=True)
)
_Seats = c.Array(16, c.Int16sl)
Players = c.Struct(
    "life" / _Seats,
    "hand" / _Seats,
    "library" / _Seats,
    "graveyard" / _Seats,
    c.Padding(4),
    "active" / c.Int8ul,
    c.Padding(16 * 33),
)
Prompt = c.Struct(
    "round" / c.Int32ul,
    "step" / c.Int32ul,
    c.Padding(15),
    "viewer" / c.Int8ul,
    "deciding" / c.Int8ul,
    "picking" / c.Int8ul,
    c.Padding(130),
)
Choice = c.Struct(
    "round" / c.Int32ul,
    "step" / c.Int32ul,
    c.Padding(4),
    "viewer" / c.Int8ul,
    "deciding" / c.Int8ul,
    "paying" / c.Int8ul,
    c.Padding(2),
)
_PropertyText = c.Select(
    c.FocusedSeq("index", c.Const(b"\xff\xff"), "index" / c.Int32ul), c.Prefixed(c.Int16ul, c.GreedyBytes)
)
Properties: c.Construct = c.RepeatUntil(
    lambda entry, *_: entry["key"] == 0,
    c.Struct(
        "key" / c.Int32ul,
        "value"
        / c.Switch(
            c.this.key & 0xF8000000,
            {
                0x20000000: c.Int8sl,
                0x28000000: c.Int32sl,
                0x40000000: _PropertyText,
                0x08000000: c.LazyBound(lambda: Properties),
            },
        ),
    ),
)
Object = c.Struct("previous_zone" / c.Int32sl, "properties" / Properties)
Pool = c.Struct(
    "seat" / c.Int32ul,
    "mana"
    / c.GreedyRange(
        c.Struct("serial" / c.Int32ul, "amount" / c.Int32ul, "color" / c.Int32ul, "properties" / Properties)
    ),
)
