# The numbers inside state frames.

objects:
  id: 0x0f5e01
  previous-id: 0x0f5c01
  texture: 0x0f550c
  zone: 0x0f6004
  owner: 0x0f5837
  controller: 0x0f5511
  tapped: 0x12310c
  power: 0x120f19
  toughness: 0x123905
  damage: 0x0f5800
  counters: 0x0f5513
  attacking: 0x0f5109
  attack-target: 0x12461e
  first-blocked: 0x0f5400
  first-target: 0x0f5000
  x: 0x0f5103
  activated: 0x12000b
  triggered: 0x162c06
  delayed: 0x13a20a
  ability-text: 0x0f580b
  source-texture: 0x0f580c
  trigger-source: 0x0f8869
  half-of: 0x0f83dc
  attached-to: 0x161800
  face-down: 0x101212
  transformed: 0x133805
  token: 0x0f5828
  mana-source: 0x1777bf

# Sent only where a type differs from the printed one.
types:
  artifact: 0x12000d
  battle: 0x175ff9
  creature: 0x120010
  enchantment: 0x120011
  kindred: 0x126123
  land: 0x12001b
  planeswalker: 0x12611f

# By their names in counters.yaml. Any other counter takes its name from the narration.
counters:
  PlusOnePlusOne: 0x120f13
  MinusOneMinusOne: 0x159719
  Energy: 0x11fc0b
  Loyalty: 0x126307

# Colours in a mana pool. Any other code is written as colourless.
mana:
  W: 1
  U: 2
  B: 3
  R: 4
  G: 5
