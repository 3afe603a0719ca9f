# Phrases in the {how} of a cast sentence. Each phrase found gives the name of a cost, the zone
# that the card is cast from, or both. Wording that has none of them is written as it stands.

from the graveyard: {from: graveyard}
from exile: {from: exile}
from the command zone: {from: command}
from the library: {from: library}
without paying its mana cost: {cost: without paying its mana cost}
using an alternate cost: {cost: alternative cost}
bargain: {cost: bargain}
bestow: {cost: bestow}
blitz: {cost: blitz}
buyback: {cost: buyback}
casualty: {cost: casualty}
dash: {cost: dash}
disturb: {cost: disturb, from: graveyard}
entwine: {cost: entwine}
escape: {cost: escape, from: graveyard}
evoke: {cost: evoke}
flashback: {cost: flashback, from: graveyard}
foretell: {cost: foretell, from: exile}
gift: {cost: gift}
harmonize: {cost: harmonize, from: graveyard}
impending: {cost: impending}
jump-start: {cost: jump-start, from: graveyard}
kicker: {cost: kicker}
madness: {cost: madness, from: exile}
mayhem: {cost: mayhem, from: graveyard}
miracle: {cost: miracle}
offspring: {cost: offspring}
overload: {cost: overload}
plot: {cost: plot, from: exile}
prototype: {cost: prototype}
rebound: {from: exile}
replicate: {cost: replicate}
retrace: {cost: retrace, from: graveyard}
sneak: {cost: sneak}
spectacle: {cost: spectacle}
suspend: {from: exile}
warp: {cost: warp}

# These say how the mana was spent, and name no cost.
colors): {}
color): {}
sunburst: {}
