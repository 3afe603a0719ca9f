# Zones by the code in a state frame, or by the name in a snapshot. Besides the zones of .mtgr:
#   entering   on its way to the battlefield, while a choice is made
#   waiting    a trigger that is not on the stack yet
#   player     holds the objects that stand for the players

0x0f4300: graveyard
0x0f4301: graveyard
0x0f4400: hand
0x0f4401: hand
0x0f4500: library
0x0f4501: library
0x0f4601: battlefield
0x0f4700: waiting
0x0f4701: waiting
0x0f4800: sideboard
0x0f4801: sideboard
0x0f4900: stack
0x0f6f11: exile
0x0f6f18: player
0x106077: entering
0x139000: waiting
0x139001: waiting

Battlefield: battlefield
Command: command
Commander: command
Companion: sideboard
Exile: exile
Graveyard: graveyard
Hand: hand
Library: library
Sideboard: sideboard
Stack: stack
