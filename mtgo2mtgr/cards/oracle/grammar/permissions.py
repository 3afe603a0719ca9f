"""Text that cannot change a replay.

A log shows what players did, so what they may or must do changes nothing. Nor does a rule about what it states anyway,
such as draws, tokens and counters. A `?` stands for words that are passed over; see masking.py.
"""

from .rules import alike

# Attacking, blocking and being targeted

alike("fighting", None, "(attack|block|attack or block|be blocked|block or be blocked|be blocking)")
alike("how_often", None, "(each (combat|turn)|this (turn|combat)|<whose> next turn|during <whose> next turn)")
alike(
    "predicate",
    [],
    "can't <fighting> [<victims>] [<duration>] [(alone|<how_often>|[except] by <things>|?)]",
    "can't be blocked [<duration>] by more than <count> <kinds>",
    "can't (attack , block , or KEYWORD <kinds>|attack or block , and its activated abilities can't be activated)",
    "(attack|block|attack or block) [<recipient>] [<how_often>] if able",
    "must be blocked [<how_often>] [by <thing>] if able",
    "can block (only <thing>|an additional <noun>|any number of <noun>) [<how_often>]",
    "can (attack|block|be blocked|be attacked) [<duration>] ?",
    "can't be (countered|copied|regenerated|sacrificed|equipped|enchanted [by <thing>]|turned face up)",
    "(can|can't) be the target of ?",
    "KEYWORD <kinds> [and KEYWORD <kinds>] ?",
    "can't transform",
    "can be your commander",
    "become (prepared|unprepared|plotted|saddled|suspected|foretold|blocked|solved)",
    "(is|'s) (goaded|no longer suspected)",
)
alike(
    "fact",
    [],
    "all <description> able to block <thing> [<duration>] do so",
    "(its|their|<thing> 's) activated abilities can't be activated",
    "(activated|loyalty) abilities of <thing> (can't be activated|cost MANA <direction> to activate [<scale>]) "
    "[unless they 's mana abilities]",
    "(this ability|KEYWORD (abilities|costs) [you (activate|pay)]) cost MANA <direction> [to activate] [<scale>]",
    "no more than <count> <kinds> can <fighting> [you] <how_often>",
    "(there is an additional|after this (main phase|phase|combat phase) , there is an additional) ?",
    "it become (day|night)",
    "(the|its) KEYWORD cost is ?",
    "(x|this effect|this mana) (can't|don't) ?",
    "this ability trigger only (once|twice) [each turn]",
    "mana of any type can be spent ?",
    "<whose> maximum hand size is ?",
    "<things> entering [or dying] don't cause abilities [of <thing>] to trigger",
    "[each] <description> <player> cast [<qualifier>] [this turn] (have|gain) <abilities>",
    "[each] <description> <player> cast can't be countered",
    "<description> [with MANA in their mana costs] can't be (cast|played)",
    "SUBTYPE abilities you activate cost MANA <direction> to activate [<scale>]",
    "KEYWORD abilities of <thing> don't trigger",
    "spells and abilities your opponents control can't cause ?",
    "the QUOTE don't apply ?",
    "a deck can have ?",
)
alike(
    "sentence",
    [],
    "(activate|cast ~|spend this mana|do this) (only|no more than) ?",
    "(any player|only <player>) may activate this ability [?]",
    "if it 's neither day nor night , it become day as ~ enter",
    "round (up|down) each time",
    "(any time you could mulligan|the same is true for|the next <kinds> you cast this turn can't|spend only) ?",
    "choose (one|two|NUMBER|up to <count>|one or both|any number)",
    "if ? trigger an additional time",
    "you may reveal ~ from your opening hand",
    "if you would begin your turn while ~ is tapped , you may skip that turn instead",
    "if you would get one or more ENERGY , you get (twice that many|that many plus one) ENERGY instead",
    "if you would draw a card while your library have no cards in it , you win the game instead",
    "you may cast ~ as though it had KEYWORD if you pay MANA more to cast it",
    "after that turn , that player take an extra turn",
    "remove ~ from your deck before playing ?",
    "while an opponent is choosing targets ?",
    "this effect reduce only ?",
    "if ? would (draw|mill|create|be created|explore|scry|proliferate|roll|flip) ?",
    "you may choose the same mode more than once",
    "each mode must target a different player",
)

# What players may do, or choose

alike(
    "action",
    [],
    "can't (cast|play|activate|search|draw|attack|block|win|be|get|untap|sacrifice|pay|spend|gain control) [?]",
    "(cast|activate|spend|play|look at and play) ?",
    "play (an|<count>|up to <count>|any number of) [additional] lands [(this turn|on each of your turns|each turn)]",
    "look at <thing> any time",
    "play with (<thing>|their hands) revealed",
    "have no maximum hand size",
    "choose not to untap ~ during your untap step",
    "choose (a|another|one) (color|number|[NON] card name|[(creature|land|basic land|card|permanent)] type) [?]",
    "choose (<color> or <color>|odd or even)",
    "(take an extra turn|take <count> extra turns) after this one",
    "skip (your|their|that) [next] (turn|draw step|combat phase|upkeep step)",
    "(win|lose) the game",
    "become the monarch",
    "take the initiative",
    "venture into the dungeon",
    "flip (a coin|<count> coins)",
    "roll (a|<count>) (d20|d12|d10|d8|d6|d4|NUMBER - sided (die|dice))",
    "(goad|suspect|detain) <thing>",
    "turn <thing> face up",
    "behold a <kinds>",
    "begin the game with ?",
    "can cast spells only ?",
    "choose (both|two|<count>) instead",
    "choose (any|a (land|creature|artifact)) card name",
    "choose (a player|an opponent) at random",
    "(lock or unlock|unlock) a [locked] door of <thing>",
    "gain control of <player> during that player 's next turn",
    "control <player> during (that player 's|their) next turn",
    "exert ~ as it attack",
    "skip (your|their) next <count> turns",
    "open an SUBTYPE",
    "don't lose (this|unspent [<color>]) mana as steps and phases end",
)
