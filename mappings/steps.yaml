# Steps by the code in a state frame.

0: untap
1: upkeep
2: draw
3: precombat-main
4: beginning-of-combat
5: declare-attackers
6: declare-blockers
7: combat-damage
8: end-of-combat
9: postcombat-main
10: end
11: cleanup
13: pregame
