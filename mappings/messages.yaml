# The sentences of the game log. docs/mappings.md explains the patterns and lists the facts.
# The first pattern that fits a sentence is used. In the examples, Ada and Bo are the players.

# Before the game

- pattern: "{player} rolled a {count}"
  fact: roll
  names: surely
  example: Ada rolled a 4.
  gives: {player: Ada, count: 4}

- pattern: "{player} joined the game"
  fact: join
  names: surely
  example: Bo joined the game.
  gives: {player: Bo}

- pattern: "{player} chooses to play first"
  fact: play-first
  names: surely
  example: Ada chooses to play first.
  gives: {player: Ada}

- pattern: "{player} chooses to <not play first|play last|play second|draw first>"
  fact: play-last
  names: surely
  example: Ada chooses to play last.
  gives: {player: Ada}

- pattern: "{player} mulligans to {count} card[s]"
  fact: mulligan
  names: surely
  example: Bo mulligans to five cards.
  gives: {count: 5}

- pattern: "{player} puts {x} card[s] on the bottom of <their|his or her> library and begins the game with {count} card[s] in hand"
  fact: keep
  example: Bo puts a card on the bottom of their library and begins the game with six cards in hand.
  gives: {count: 6, x: 1}

- pattern: "{player} begins the game with {count} card[s] in hand"
  fact: keep
  example: Ada begins the game with seven cards in hand.
  gives: {count: 7}

- pattern: "{player} keeps this hand"
  fact: keep
  names: surely
  example: Ada keeps this hand.
  gives: {player: Ada}

- pattern: "{player} chooses {cards} as <their|his or her> commander[s]"
  fact: commander
  example: "Ada chooses [Isamaru, Hound of Konda] as their commander."
  gives: {cards: ["Isamaru, Hound of Konda"]}

- pattern: "{player} <reveals|chooses|declares> {cards} as <their|a> companion"
  fact: companion
  example: "Ada reveals [Yorion, Sky Nomad] as their companion."
  gives: {cards: ["Yorion, Sky Nomad"]}

- pattern: "{player} reveals {cards} from <their|his or her> opening hand"
  fact: reveal
  origin: hand
  example: "Ada reveals [Chancellor of the Tangle] from their opening hand."
  gives: {origin: hand}

- pattern: "== Game {count} ({x}) =="
  fact: game
  example: "== Game 2 (1234) =="
  gives: {count: 2, x: 1234}

# Turns

- pattern: "Turn {count}: {player}[ - Extra Turn]"
  fact: turn
  names: surely
  example: "Turn 3: Bo"
  gives: {player: Bo, count: 3}

- pattern: "{player} skips <their|his or her> draw step"
  fact: skip-draw
  names: surely
  example: Ada skips their draw step.
  gives: {player: Ada}

- pattern: "{player} skips <their|his or her> untap <step|phase>"
  fact: skip-untap
  example: Bo skips their untap step.
  gives: {player: Bo}

- pattern: "{player} draws <their|his or her> next card"
  fact: ignored
  example: Ada draws their next card.
  gives: {player: Ada}

- pattern: "{player} draws {count} card[s][ with[ with] {source}['s ability]]"
  fact: draw
  names: probably
  example: "Ada draws two cards with [Divination]."
  gives: {count: 2, source: Divination}

- pattern: It becomes night
  fact: day-night
  text: night
  example: It becomes night.
  gives: {text: night}

- pattern: It becomes day
  fact: day-night
  text: day
  example: It becomes day.
  gives: {text: day}

# Lands, spells and abilities

- pattern: "{player} plays {other}"
  fact: ignored
  example: Ada plays Bo.
  gives: {other: Bo}

- pattern: "{player} plays {card}[ {how}]"
  fact: play
  names: probably
  example: "Ada plays [Forest]."
  gives: {card: Forest}

- pattern: "{player} casts ability from {card}[ ({_})]"
  fact: take-companion
  example: Ada casts ability from [Lurrus of the Dream-Den] (Put it into your hand.).
  gives: {card: Lurrus of the Dream-Den}

- pattern: "{player} casts {other}[ targeting {targets}]"
  fact: cast
  example: Ada casts Bo.
  gives: {player: Ada, other: Bo}

- pattern: "{player} casts a card face down[ {how}]"
  fact: cast
  example: Ada casts a card face down using an alternate cost.
  gives: {costs: [alternative cost]}

- pattern: "{player} Cast face-down with {how}"
  fact: cast
  example: Ada Cast face-down with Morph.
  gives: {costs: [Morph]}

- pattern: "{player} casts {card} with {source:link}[ choosing {modes}][ targeting {targets}][ ({text})][.][ ][(X is {x}[.])]"
  fact: cast
  example: "Ada casts [Shock] with [Kari Zev's Expertise] targeting Bo."
  gives: {source: Kari Zev's Expertise, targets: [Bo]}

- pattern: "{player} casts {card}[ choosing {modes}][ targeting {targets}][.][ ][(X is {x}[.])]"
  fact: cast
  names: probably
  example: "Ada casts [Blaze] targeting Bo.(X is 3.)"
  gives: {card: Blaze, targets: [Bo], x: 3}

- pattern: "{player} casts {card}[ targeting {targets}]. ({text})"
  fact: cast
  example: Ada casts [Shock] targeting Bo. (Shock deals 2 damage to any target.).
  gives: {card: Shock, targets: [Bo]}

- pattern: "{player} casts {card}[ {how}][ choosing {modes}][ targeting {targets}][.][ ][(X is {x}[.])]"
  fact: cast
  example: "Ada casts [Firebolt] with Flashback {4R} from the graveyard targeting [Llanowar Elves]."
  gives: {costs: [flashback], origin: graveyard, targets: [Llanowar Elves]}

- pattern: "Chosen mode[s]: {text}"
  fact: mode
  example: "Chosen mode: Draw two cards."
  gives: {text: Draw two cards.}

- pattern: "{player} activates an ability of {card}[.][ (X is {x}[.])] ({text})[ choosing {modes}] targeting {targets}"
  fact: activate
  example: "Ada activates an ability of [Prodigal Pyromancer] (It deals 1 damage.) targeting Bo."
  gives: {text: It deals 1 damage., targets: [Bo]}

- pattern: "{player} activates an ability of {card}[.][ ]({text})[ choosing {modes}][ targeting {targets}][.][ ](X is {x}[.])"
  fact: activate
  example: "Ada activates an ability of [Crypt Rats] (It deals X damage.).(X is 2.)"
  gives: {text: It deals X damage., x: 2}

- pattern: "{player} activates an ability of[ ]{card}[ targeting {targets}][.][ ][(X is {x}[.])][[ ]({text})][ choosing {modes}]"
  fact: activate
  names: probably
  example: "Ada activates an ability of [Mind Stone] ( Draw a card.)."
  gives: {card: Mind Stone, text: Draw a card.}

- pattern: "{player} activates {text} ability of {card}"
  fact: activate
  example: "Ada activates Ninjutsu ability of [Moon-Circuit Hacker]."
  gives: {text: Ninjutsu}

- pattern: "{player} cycles {card}"
  fact: activate
  text: Cycling
  example: "Ada cycles [Lonely Sandbar]."
  gives: {text: Cycling}

- pattern: "{player} transmutes {card}"
  fact: activate
  text: Transmute
  example: "Ada transmutes [Muddle the Mixture]."
  gives: {text: Transmute}

- pattern: "{player} put[s] [a ]triggered ability from {card} onto the stack ({text})[ choosing {modes}][ targeting {targets}][.][ ][(X is {x}[.])]"
  fact: trigger
  example: "Bo puts a triggered ability from [Man-o'-War] onto the stack (Return a creature.) targeting [Gray Ogre]."
  gives: {text: Return a creature., targets: [Gray Ogre]}

- pattern: "{player} put[s] [a ]triggered ability from {card} onto the stack[ choosing {modes}][ targeting {targets}][ ({text})]"
  fact: trigger
  names: probably
  example: "Bo puts triggered ability from [Ravenous Rats] onto the stack targeting Ada (Discard a card.)."
  gives: {text: Discard a card., targets: [Ada]}

- pattern: "{player} targets {targets} for [Triggered ability from ]{card}"
  fact: target
  example: Ada targets Bo for Triggered ability from Curse of Chains.
  gives: {targets: [Bo], card: Curse of Chains}

- pattern: "{player} changes [the ]target[s] of {card} to {targets}"
  fact: target
  example: "Bo changes targets of [Shock] to Ada."
  gives: {card: Shock, targets: [Ada]}

- pattern: "{player} counters <Triggered|Activated> <Ability|ability> from {card} with {source}['s ability]"
  fact: counter
  ability: yes
  example: "Bo counters Triggered Ability from Mulldrifter with [Stifle]."
  gives: {card: Mulldrifter, ability: yes}

- pattern: "{player} counters {card}[ with[ with] {source}['s ability]]"
  fact: counter
  example: "Bo counters [Shock] with [Cancel]."
  gives: {card: Shock, source: Cancel}

- pattern: "{player}'s <Triggered|Activated> ability from {card} is <countered|removed from the stack> because it has no legal targets"
  fact: fizzle
  ability: yes
  cause: no-legal-target
  example: Ada's Triggered ability from Banisher Priest is countered because it has no legal targets.
  gives: {ability: yes}

- pattern: "{player}'s {card} is <countered|removed from the stack> because it has no legal targets"
  fact: fizzle
  cause: no-legal-target
  example: "Ada's [Shock] is removed from the stack because it has no legal targets."
  gives: {card: Shock}

- pattern: '{player}''s {card}''s triggered ability does not resolve because the intervening "if" condition is not met'
  fact: fizzle
  ability: yes
  cause: condition-not-met
  example: 'Ada''s [Land Tax]''s triggered ability does not resolve because the intervening "if" condition is not met.'
  gives: {cause: condition-not-met}

- pattern: "{player} turns {text} ({card}) face up"
  fact: face-up
  example: "Ada turns Willbender (face-down creature #1) face up."
  gives: {text: Willbender}

- pattern: "{player} turns {card} face up"
  fact: face-up
  example: "Bo turns disguised creature #2 face up."
  gives: {player: Bo}

- pattern: "{player} reveals {card} as {text}"
  fact: unmask
  example: "Ada reveals face-down creature #2 as Willbender."
  gives: {text: Willbender}

- pattern: "{card} becomes plotted"
  fact: plot
  example: "[Djinn of Fool's Fall] becomes plotted."
  gives: {card: Djinn of Fool's Fall}

- pattern: "{player} <manifests|cloaks> the top card of <their|his or her> library[ with[ with] {source}['s ability]]"
  fact: manifest
  example: Ada manifests the top card of their library with Soul Summons.
  gives: {source: Soul Summons}

# Combat

- pattern: "{player} is being attacked by {count} cards"
  fact: attack
  example: Bo is being attacked by 20 cards
  gives: {count: 20}

- pattern: "{player} is being attacked by {cards}"
  fact: attack
  names: probably
  example: "Bo is being attacked by [Gray Ogre] and [Soldier] token."
  gives: {cards: [Gray Ogre, Soldier Token]}

- pattern: "{player} is being attacked by {targets}"
  fact: attack
  example: Bo is being attacked by Ada and [Hill Giant]
  gives: {targets: [Ada, Hill Giant]}

- pattern: "{player}[ ]'s {card} is being attacked by {count} cards"
  fact: attack
  example: "Bo's [Jace Beleren] is being attacked by 20 cards"
  gives: {card: Jace Beleren, count: 20}

- pattern: "{player}[ ]'s {card} is being attacked by {cards}"
  fact: attack
  example: "Bo's [Jace Beleren] is being attacked by [Gray Ogre]"
  gives: {card: Jace Beleren, cards: [Gray Ogre]}

- pattern: "{card} blocks {cards}"
  fact: block
  example: "[Wall of Wood] blocks [Gray Ogre]."
  gives: {card: Wall of Wood, cards: [Gray Ogre]}

- pattern: "{player} blocks {cards}"
  fact: block
  example: Bo blocks [Hill Giant].
  gives: {cards: [Hill Giant]}

- pattern: "Blockers for {card} are ordered as follows: {cards}"
  fact: order-blockers
  example: "Blockers for [Craw Wurm] are ordered as follows: [Hill Giant], [Gray Ogre]"
  gives: {cards: [Hill Giant, Gray Ogre]}

- pattern: "{card} stops blocking"
  fact: stop-blocking
  example: "[Gray Ogre] stops blocking."
  gives: {card: Gray Ogre}

- pattern: "{card} deals {count} damage to {targets}"
  fact: damage
  example: "[Shock] deals 2 damage to Bo."
  gives: {count: 2, targets: [Bo]}

- pattern: "{cards} fight"
  fact: fight
  example: "[Gray Ogre] and [Hill Giant] fight."
  gives: {cards: [Gray Ogre, Hill Giant]}

- pattern: "{count} damage caused by {card} to {targets} is prevented"
  fact: prevent
  example: "3 damage caused by [Hill Giant] to Bo is prevented."
  gives: {count: 3, targets: [Bo]}

- pattern: "{count} damage caused by {card} is redirected from {_} to {targets}"
  fact: redirect
  example: "3 damage caused by [Hill Giant] is redirected from Bo to [Gray Ogre]."
  gives: {count: 3, targets: [Gray Ogre]}

# Cards that change zones

- pattern: "{player} discards {cards} but it enters the battlefield instead"
  fact: move
  origin: hand
  zone: battlefield
  example: Bo discards [Wilt-Leaf Liege] but it enters the battlefield instead.

- pattern: "{player} discards {other}"
  fact: move
  origin: hand
  zone: graveyard
  action: discard
  count: 1
  example: Bo discards Bo.

- pattern: "{player} discards {cards}[ at random]"
  fact: move
  origin: hand
  zone: graveyard
  action: discard
  example: "Ada discards [Opt]."
  gives: {cards: [Opt], action: discard}

- pattern: "{player} sacrifices {cards}[ with[ with] {source}['s ability]]"
  fact: move
  origin: battlefield
  zone: graveyard
  action: sacrifice
  example: "Ada sacrifices [Gray Ogre]."
  gives: {action: sacrifice}

- pattern: "{player}'s {cards} is sacrificed at random"
  fact: move
  origin: battlefield
  zone: graveyard
  action: sacrifice
  example: "Ada's [Gray Ogre] is sacrificed at random."
  gives: {action: sacrifice}

- pattern: "{player} mills {count} card[s]"
  fact: move
  origin: library
  zone: graveyard
  action: mill
  example: Ada mills 20 cards.
  gives: {count: 20}

- pattern: "{player} mills {cards}"
  fact: move
  origin: library
  zone: graveyard
  action: mill
  new-ids: yes
  example: "Ada mills [Opt] and [Island]."
  gives: {cards: [Opt, Island]}

- pattern: "{player} exiles {cards} with with {source}['s ability]"
  fact: move
  zone: exile
  cost: yes
  example: "Ada exiles [Opt] with with [Gurmag Angler]."
  gives: {source: Gurmag Angler, cost: yes}

- pattern: "{player} exiles {cards} with its own ability"
  fact: move
  zone: exile
  ability: yes
  example: "Ada exiles [Ball Lightning] with its own ability."
  gives: {zone: exile}

- pattern: "{player} exiles {card} with {count} time counter[s]"
  fact: suspend
  example: "Ada exiles [Lotus Bloom] with 3 time counters."
  gives: {count: 3}

- pattern: "{player} exiles {cards}[ with[ with] {source}['s ability]]"
  fact: move
  zone: exile
  example: "Ada exiles [Gray Ogre] with [Unmake]."
  gives: {zone: exile, source: Unmake}

- pattern: "{player} Forages {cards} with {source}['s ability]"
  fact: move
  origin: graveyard
  zone: exile
  cost: yes
  example: "Ada Forages [Opt], [Shock], and [Island] with [Corpseberry Cultivator]."
  gives: {zone: exile}

- pattern: "{player} returns no cards to {_} with {source}['s ability]"
  fact: ignored
  example: "Ada returns no cards to their owner's hand with [Evacuation]."
  gives: {source: Evacuation}

- pattern: "{player} returns {cards} to <their|his or her> hand with its dredge ability"
  fact: dredge
  example: "Ada returns [Darkblast] to their hand with its dredge ability."
  gives: {cards: [Darkblast]}

- pattern: "{player} returns {cards} to <its|their> <owner's|owners'> hand[s] with with {source}['s ability]"
  fact: move
  zone: hand
  cost: yes
  example: "Ada returns [Island] to its owner's hand with with [Gush]'s ability."
  gives: {cost: yes}

- pattern: "{player} returns {cards} to <its owner's|their owner's|their owners'|their|his or her> hand[s][ with[ with] {source}['s ability]]"
  fact: move
  zone: hand
  new-ids: yes
  example: "Ada returns [Gray Ogre] to its owner's hand with [Unsummon]."
  gives: {zone: hand}

- pattern: "{cards} is returned to {player}'s hand from the graveyard"
  fact: move
  origin: graveyard
  zone: hand
  new-ids: yes
  example: "[Rancor] is returned to Ada's hand from the graveyard."
  gives: {origin: graveyard}

- pattern: "{player}'s {cards} returns to their hand and they get {x} energy"
  fact: move
  origin: battlefield
  zone: hand
  counter: energy
  example: "Ada's [Gray Ogre] returns to their hand and they get 1 energy."
  gives: {x: 1}

- pattern: "{player} returns {cards} to the battlefield[ with[ with] {source}['s ability]]"
  fact: move
  zone: battlefield
  new-ids: yes
  example: "Ada returns [Gray Ogre] to the battlefield with [Zombify]."
  gives: {zone: battlefield}

- pattern: "{player} puts {cards} onto the battlefield[ with[ with] {source}['s ability]]"
  fact: move
  zone: battlefield
  example: "Ada puts [Leyline of Sanctity] onto the battlefield."
  gives: {zone: battlefield}

- pattern: "{player} puts {cards} onto the battlefield[ tapped and] attacking {targets}"
  fact: move
  zone: battlefield
  example: Ada puts [Hill Giant] onto the battlefield attacking Bo
  gives: {targets: [Bo]}

- pattern: "{player} puts {cards} into <their|his or her> graveyard[ and {x} card[s] on top of their library]"
  fact: move
  origin: library
  zone: graveyard
  example: "Ada puts [Opt] into their graveyard."
  gives: {origin: library}

- pattern: "{player} puts {cards} <in|into> <their|his or her> hand[ with[ with] {source}['s ability]]"
  fact: move
  origin: library
  zone: hand
  example: Ada puts Island in their hand.
  gives: {cards: [Island]}

- pattern: "{player} puts {cards} on [the ]bottom of {_} library[ with[ with] {source}['s ability]]"
  fact: move
  zone: library
  action: bottom
  example: "Ada puts [Opt] on the bottom of the library."
  gives: {action: bottom}

- pattern: "{player} puts {cards} on [the ]top of {_} library[ with[ with] {source}['s ability]]"
  fact: move
  zone: library
  action: top
  example: "Ada puts [Gray Ogre] on top of Bo's library with [Time Ebb]."
  gives: {action: top}

- pattern: "{player} puts {cards} beneath the top {count} card[s] of {_} library[ with[ with] {source}['s ability]]"
  fact: move
  zone: library
  action: top
  example: Bo puts [Hill Giant] beneath the top 2 cards of their library.
  gives: {count: 2}

- pattern: "{player} <puts|returns|moves> {cards} from {origin} <onto|into|in|to> {zone}[ tapped][ with[ with] {source}['s ability]]"
  fact: move
  example: Bo returns [Hill Giant] from their graveyard to the battlefield.
  gives: {origin: graveyard, zone: battlefield}

- pattern: "{player} <puts|returns|moves> {cards} <onto|into|in|to> {zone}[ tapped][ with[ with] {source}['s ability]]"
  fact: move
  example: Bo puts [Hill Giant] into play.
  gives: {zone: battlefield}

- pattern: "{player} exiles {cards} from {origin}[ with[ with] {source}['s ability]]"
  fact: move
  zone: exile
  example: Bo exiles [Hill Giant] from Ada's graveyard.
  gives: {origin: graveyard}

- pattern: "{player} reveals {cards} and puts it on the bottom of their library"
  fact: move
  origin: library
  zone: library
  action: bottom
  example: "Ada reveals [Opt] and puts it on the bottom of their library."
  gives: {origin: library}

- pattern: "{player} reveals {cards} and shuffles it into <their|its owner's> library"
  fact: move
  zone: library
  action: shuffle
  example: "Ada reveals [Darksteel Colossus] and shuffles it into their library."
  gives: {action: shuffle}

# Libraries and hands

- pattern: "{player} scr<ys|ies> {_} ({count} top, {x} bottom)"
  fact: scry
  example: "Ada scrys 2 (1 top, 1 bottom)."
  gives: {count: 1, x: 1}

- pattern: "{player} put[s] {count} card[s] on [the ]top of {other}'s library"
  fact: scry
  example: Ada puts a card on top of Bo's library.
  gives: {other: Bo, count: 1}

- pattern: "{player} put[s] {x} card[s] on [the ]bottom of {other}'s library"
  fact: scry
  example: Ada puts a card on the bottom of Bo's library.
  gives: {other: Bo, x: 1}

- pattern: "{player} put[s] {count} card[s] on top of {_} library"
  fact: scry
  example: Ada puts 2 cards on top of their library.
  gives: {count: 2}

- pattern: "{player} put[s] {x} card[s] on [the ]bottom of {_} library"
  fact: scry
  example: Ada put a card on the bottom of the library.
  gives: {x: 1}

- pattern: "{player} shuffles <their|his or her> library"
  fact: shuffle
  example: Ada shuffles their library.
  gives: {player: Ada}

- pattern: "{player} reveals <their|his or her> hand to {source}['s ability], containing no cards"
  fact: show-hand
  example: "Bo reveals their hand to [Duress], containing no cards."
  gives: {source: Duress}

- pattern: "{player} reveals <their|his or her> hand to {source}['s ability], containing {cards}"
  fact: show-hand
  example: "Bo reveals their hand to [Duress], containing [Opt] and [Island]."
  gives: {cards: [Opt, Island]}

- pattern: "{player} reveals {count} card[s] with {source}['s ability][: {cards}]"
  fact: reveal
  example: "Bo reveals 2 cards with [Duress]: [Opt] and [Island]."
  gives: {count: 2, cards: [Opt, Island]}

- pattern: "{player} reveals {cards} at random[ with[ with] {source}['s ability]]"
  fact: reveal
  origin: hand
  example: Bo reveals [Shock] at random.

- pattern: "{player} fails to find {_}"
  fact: not-found
  example: Bo fails to find a card.
  gives: {player: Bo}

- pattern: "{player} reveals[:] {cards}[ with[ with] {source}['s ability]]"
  fact: reveal
  example: "Ada reveals [Forest] with [Lay of the Land]."
  gives: {cards: [Forest]}

- pattern: "{player} Beholds {cards} with {source}['s ability]"
  fact: choose
  example: "Ada Beholds [Furnace Whelp] with [Caustic Exhale]."
  gives: {cards: [Furnace Whelp]}

# Permanents and players

- pattern: '{player}''s {source} creates an emblem[.] (["]{text}["])'
  fact: emblem
  example: 'Ada''s [Gideon, Ally of Zendikar] creates an emblem. ("Your creatures are bigger.")'
  gives: {text: Your creatures are bigger.}

- pattern: "{player}'s {source} creates {count} {text:name}[ <token|tokens|Token|Tokens>][ under {other}'s control][ attached to {targets}][ <for|with|that|tapped> {_}]"
  fact: token
  example: "Ada's [Raise the Alarm] creates two Soldier Tokens."
  gives: {count: 2, text: Soldier}

- pattern: "{player} puts {counters}"
  fact: add-counters
  example: "Ada puts two +1/+1 counters on [Gray Ogre]."
  gives: {count: 2, counter: +1/+1, targets: [Gray Ogre]}

- pattern: "{player} removes {counters}"
  fact: remove-counters
  example: "Ada removes a Loyalty counter from [Jace Beleren]."
  gives: {count: 1, counter: loyalty}

- pattern: "{player} <gains|gets> {count} energy[ from {source}['s ability]]"
  fact: add-counters
  counter: energy
  example: Ada gains 2 energy.
  gives: {counter: energy}

- pattern: "{player}'s {card} trains"
  fact: add-counters
  counter: +1/+1
  count: 1
  example: "Ada's [Gryff Rider] trains."
  gives: {counter: +1/+1}

- pattern: "{player} blights {card} {count}"
  fact: add-counters
  counter: -1/-1
  example: Bo blights [Hill Giant] 2.
  gives: {count: 2}

- pattern: "{player} has {count} poison counter[s]"
  fact: poison
  example: Bo has 4 poison counters.
  gives: {count: 4}

- pattern: "{player} proliferates {targets}"
  fact: proliferate
  example: "Ada proliferates [Jace Beleren] and Bo."
  gives: {targets: [Jace Beleren, Bo]}

- pattern: "{player} gains {count} life"
  fact: gain
  example: Ada gains 5 life.
  gives: {count: 5}

- pattern: "{player} <paid|pays> {count} life"
  fact: lose-life
  cost: yes
  example: Bo paid 2 life.
  gives: {player: Bo, count: 2}

- pattern: "{player} loses {count} life"
  fact: lose-life
  example: Ada loses 5 life.
  gives: {count: 5}

- pattern: "{player} is dealt {count} point[s] of damage"
  fact: lose-life
  example: Ada is dealt 3 points of damage.
  gives: {count: 3}

- pattern: "{player} gains control of {card}[ from {other}]"
  fact: control
  example: "Ada gains control of [Gray Ogre] from Bo."
  gives: {card: Gray Ogre}

- pattern: "{card} transformed"
  fact: transform
  example: "[Insectile Aberration] transformed"
  gives: {card: Insectile Aberration}

- pattern: "{source} transforms into {card}"
  fact: transform
  example: "[Delver of Secrets] transforms into [Insectile Aberration]."
  gives: {card: Insectile Aberration}

- pattern: "{player} is prevented from searching <their|his or her> library"
  fact: not-found
  example: Ada is prevented from searching their library.
  gives: {player: Ada}

- pattern: "{player}'s {card} becomes level {count}"
  fact: level
  example: "Ada's [Wizard Class] becomes level 3."
  gives: {count: 3}

- pattern: "{card} prepares {text}"
  fact: prepare
  example: "[Gray Ogre] prepares Shock"
  gives: {text: Shock}

# Choices

- pattern: "{player} chooses to use {source}'s ability"
  fact: accept
  example: "Ada chooses to use [Ponder]'s ability."
  gives: {source: Ponder}

- pattern: "{player} <chooses not to|chooses to not|declines to> use {source}'s ability"
  fact: decline
  example: "Ada chooses not to use [Ponder]'s ability."
  gives: {source: Ponder}

- pattern: "{player} chooses no cards with {source}['s ability]"
  fact: decline
  example: "Ada chooses no cards with [Duress]."
  gives: {source: Duress}

- pattern: "{player} paid the echo cost for {source}"
  fact: decline
  example: "Ada paid the echo cost for [Avalanche Riders]."
  gives: {source: Avalanche Riders}

- pattern: "{player} won the flip"
  fact: win-flip
  example: Bo won the flip.

- pattern: "{player} lost the flip"
  fact: lose-flip
  example: Bo lost the flip.

- pattern: "{player} chooses to not shuffle <their|his or her> library"
  fact: ignored
  example: Ada chooses to not shuffle their library.
  gives: {player: Ada}

- pattern: "{player} chooses a card from <their|his or her> hand"
  fact: ignored
  example: Ada chooses a card from their hand.
  gives: {player: Ada}

- pattern: "{player} chooses {card} as a damage source"
  fact: ignored
  example: "Ada chooses [Gray Ogre] as a damage source."
  gives: {card: Gray Ogre}

- pattern: "{player} names {text} for {source}"
  fact: choose
  action: name
  example: "Ada names Opt for [Meddling Mage]."
  gives: {text: Opt, action: name}

- pattern: "{player} <chooses|chose> {cards:link} for {source:link}"
  fact: choose
  example: Bo chooses [Shock] and [Opt] for [Gifts Ungiven].
  gives: {cards: [Shock, Opt]}

- pattern: "{player} chooses {text} for {source:link}"
  fact: choose
  example: "Ada chooses Elf for [Cavern of Souls]."
  gives: {text: Elf}

- pattern: "{player} <chooses|chose> {card:link}[ with[ with] {source}['s ability]]"
  fact: choose
  example: "Ada chooses [Opt] with [Duress]."
  gives: {card: Opt}

- pattern: "{player} chooses {text}"
  fact: choose
  example: Ada chooses green.
  gives: {text: green}

# Endings

- pattern: "{player} has conceded from the game"
  fact: concede
  names: probably
  example: Bo has conceded from the game.
  gives: {player: Bo}

- pattern: "{player} has conceded from the match"
  fact: concede
  names: probably
  match: yes
  example: Bo has conceded from the match.
  gives: {match: yes}

- pattern: "{player} wins the game"
  fact: win
  names: probably
  example: Ada wins the game.
  gives: {player: Ada}

- pattern: "Winner: {player}"
  fact: win
  hearsay: yes
  names: probably
  example: "Winner: Ada"
  gives: {player: Ada}

- pattern: "{player} and {other} lose the game"
  fact: tie
  example: Ada and Bo lose the game.
  gives: {other: Bo}

- pattern: The game is a draw
  fact: tie
  example: The game is a draw.

- pattern: "{player} <loses|has lost> the game[ due to having {_} poison counters]"
  fact: lose
  names: probably
  example: Bo loses the game.
  gives: {player: Bo}

- pattern: "{player} loses because of drawing a card[ with an empty library]"
  fact: lose
  cause: state-based-action
  example: Bo loses because of drawing a card with an empty library.
  gives: {cause: state-based-action}

- pattern: "{player} has lost the game due to inaction"
  fact: lose
  names: probably
  cause: inaction
  example: Bo has lost the game due to inaction.
  gives: {cause: inaction}

- pattern: "{player} has lost the game due to disconnection"
  fact: lose
  names: probably
  cause: disconnection
  example: Bo has lost the game due to disconnection.
  gives: {cause: disconnection}

- pattern: "{player} has run out of time and has lost the match"
  fact: lose
  names: probably
  cause: clock
  match: yes
  example: Bo has run out of time and has lost the match.
  gives: {match: yes}

- pattern: "{player} leads the match {count}-{x}"
  fact: score
  names: probably
  example: Ada leads the match 1-0
  gives: {count: 1, x: 0}

- pattern: "Match Tied {count}-{x}"
  fact: score
  example: Match Tied 1-1
  gives: {count: 1, x: 1}

- pattern: "{player} wins the match[ {count}-{x}]"
  fact: score
  names: probably
  match: yes
  example: Ada wins the match 2-1
  gives: {match: yes}

- pattern: "Match Winner: {player}: {count}<-|–|?>{x}"
  fact: score
  hearsay: yes
  match: yes
  example: "Match Winner: Ada: 2-0"
  gives: {count: 2}

- pattern: "{anyone} has left the game"
  fact: leave
  example: Cy has left the game.
  gives: {text: Cy}

# Sentences that change nothing, or whose effect has a sentence of its own

- pattern: "Game {count} Completed"
  fact: ignored
  example: Game 1 Completed.
  gives: {count: 1}

- pattern: "{anyone} has <started|stopped> watching"
  fact: ignored
  example: Cy has started watching.
  gives: {text: Cy}

- pattern: "{anyone} is now a watcher"
  fact: ignored
  example: Cy is now a watcher.
  gives: {text: Cy}

- pattern: "{anyone} has lost connection to the game"
  fact: ignored
  example: Cy has lost connection to the game.
  gives: {text: Cy}

- pattern: "{player} has voted to eject {other}. {count} more <vote is|votes are> required for ejection"
  fact: ignored
  example: Ada has voted to eject Bo. 3 more votes are required for ejection.
  gives: {count: 3}

- pattern: "{player} has voted to eject {other}. {_} has been forced to concede by {_}"
  fact: ignored
  example: Ada has voted to eject Bo. Bo has been forced to concede by a vote
  gives: {other: Bo}

- pattern: "{player} has been dealt {count} total damage by {other}'s commander, {card}"
  fact: ignored
  example: "Bo has been dealt 8 total damage by Ada's commander, [Isamaru, Hound of Konda]."
  gives: {count: 8}

- pattern: "Your game has not completed within allowed time limits{_}"
  fact: ignored
  example: Your game has not completed within allowed time limits. Sorry.

- pattern: "Couldn't put <triggered ability|Triggered Ability> from {card} on the stack"
  fact: no-trigger
  example: "Couldn't put triggered ability from [Man-o'-War] on the stack."
  gives: {card: Man-o'-War}

- pattern: "{player} takes an extra turn after this one"
  fact: ignored
  example: Ada takes an extra turn after this one.
  gives: {player: Ada}

- pattern: "{player} applies replacement effect from {_}"
  fact: ignored
  example: "Ada applies replacement effect from [Rest in Peace]."
  gives: {player: Ada}

- pattern: "{player} flipped {count} <heads|tails>[ and {x} tails]"
  fact: ignored
  example: Ada flipped 1 heads and 0 tails.
  gives: {count: 1}

- pattern: "{player} kept {count} card[s]"
  fact: ignored
  example: Ada kept a card.
  gives: {player: Ada}

- pattern: "{player} is prevented from drawing {_}"
  fact: ignored
  example: Bo is prevented from drawing a card.

- pattern: "{player} skips <their|his or her> combat <step|phase>"
  fact: ignored
  example: Bo skips their combat step.

- pattern: "Skipping combat"
  fact: ignored
  example: Skipping combat

- pattern: "Illegal attack"
  fact: ignored
  example: Illegal attack.

- pattern: "This is a {_} game"
  fact: ignored
  example: This is a Freeform game.

- pattern: "{_} Event={_}"
  fact: ignored
  example: Gatherling Event=Weekly 1.01

- pattern: "{player} investigates"
  fact: ignored
  example: Ada investigates.
  gives: {player: Ada}

- pattern: "{player} incubates {count}"
  fact: ignored
  example: Ada incubates 3.
  gives: {count: 3}

- pattern: "{player} is tempted by the Ring[. {card} becomes their Ring-bearer]"
  fact: tempt
  example: Ada is tempted by the Ring.
  gives: {player: Ada}

- pattern: "{player} unlocks the door to the {card} on the <left|right>"
  fact: unlock
  example: "Ada unlocks the door to the [Bottomless Pool] on the right."
  gives: {card: Bottomless Pool}

- pattern: "{player} is protecting {other}'s {card}"
  fact: ignored
  example: "Bo is protecting Ada's [Invasion of Zendikar]."
  gives: {other: Ada}

- pattern: "{player} ventures into {card}'s {text}"
  fact: ignored
  example: "Ada ventures into [Lost Mine of Phandelver]'s Cave Entrance."
  gives: {text: Cave Entrance}

- pattern: "{player} moves into {text}"
  fact: ignored
  example: Ada moves into Goblin Lair.
  gives: {text: Goblin Lair}

- pattern: "{card} <explores|connives>"
  fact: ignored
  example: "[Merfolk Branchwalker] explores."
  gives: {card: Merfolk Branchwalker}

- pattern: The vote is in!
  fact: ignored
  example: The vote is in!

- pattern: "The chosen player is {player}"
  fact: ignored
  example: The chosen player is Bo
  gives: {player: Bo}

- pattern: "{player}"
  fact: ignored
  example: Ada.
  gives: {player: Ada}

# The rest of the previous record's list

- pattern: "[, ][and ]{cards:link}"
  fact: more
  example: "[Opt], and [Island]."
  gives: {cards: [Opt, Island]}
