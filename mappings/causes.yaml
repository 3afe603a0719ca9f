# Why something happened: the token that follows "by" in .mtgr.

opening-hand: rule:opening-hand
mulligan: rule:mulligan
untap-step: rule:untap
draw-step: rule:draw
attack: rule:declare-attackers
combat-damage: rule:combat-damage
cleanup: rule:cleanup
state-based-action: rule:sba
resolution: rule:resolve
no-legal-target: rule:fizzle
condition-not-met: rule:intervening-if
lore: rule:lore
mana-empties: rule:empty-pool
effect-ends: rule:duration
day-night: rule:day-night
clock: source:clock
disconnection: source:disconnect
inaction: source:clock
