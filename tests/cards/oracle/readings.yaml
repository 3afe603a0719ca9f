# Made-up rules text of a card called Zap, by its type, with what `cards show` must say of it.
Sorcery:
  Zap deals 2 damage to any target and you gain 2 life.:
  - 'spell: deal 2 damage to target [any target]; you: gain 2 life'
  Zap deals 3 damage to target Elf and 1 damage to you.:
  - 'spell: deal 3 damage to target [elf]; deal 1 damage to you'
  Zap deals X damage to each Elf without reach and each player.:
  - 'spell: deal x damage to each [elf non-reach]; deal x damage to players'
  Zap deals 4 damage divided as you choose among any number of targets.:
  - 'spell: deal 4 damage to targets [any target, divided]'
  Zap deals damage to target player equal to twice the number of Forests they control.:
  - 'spell: deal 2 times the number of (forest that players) in battlefield damage to target [player]'
  Target Elf you control deals damage equal to its power to target Wall.:
  - 'spell: choose target [elf yours]; it deals damage equal to its power to target [wall]'
  Zap deals damage equal to the sacrificed creature's power to target Wall.:
  - 'spell: deal its power damage to target [wall]'
  Zap deals half X damage, rounded up, to you.:
  - 'spell: deal x divided by 2 damage to you'
  Zap deals 1 damage to target Elf. If Zap was kicked, it deals 5 damage instead.:
  - 'spell: deal 1 damage to target [elf]; if kicked, deal 5 damage to target [elf, instead]'
  Zap deals 2 damage to target Elf. If that creature would die this turn, exile it instead.:
  - 'spell: deal 2 damage to target [elf]; exile it if it would die'
  Target Elf fights target Wall.:
  - 'spell: choose target [elf]; it fights target [wall]'
  You lose 1 life for each Swamp you control.:
  - 'spell: you: lose the number of (swamp yours) in battlefield life'
  Each player loses a third of their life, rounded up.:
  - 'spell: players: lose that players life divided by 3 life'
  Any number of target players each mill two cards and lose 3 life.:
  - 'spell: targets: mill 2; that player: lose 3 life'
  Each opponent loses 2 life. You gain life equal to the life lost this way.:
  - 'spell: opponent: lose 2 life; you: gain that much life'
  Your life total becomes 7.:
  - 'spell: you: life becomes 7'
  Target player loses 4 life unless they sacrifice a Wall.:
  - 'spell: sacrifice: target [wall, optional]; if not (that was done), that player: lose 4 life'
  You may pay 3 life. If you do, untap target land. If you don't, you lose 1 life.:
  - 'spell: you: pay 3 life [optional]; if that was done, untap target [land]; if not (that was done), you: lose 1 life'
  Prevent all combat damage that would be dealt this turn by Elves.:
  - 'spell: damage to () is multiplied by 0, plus 0 [elf, combat, this turn]'
  Prevent the next 2 damage that would be dealt to target Elf this turn.:
  - 'spell: prevent 2 damage to target [elf]'
  The next time a red source of your choice would deal damage to you this turn, prevent that damage.:
  - 'spell: damage to (yours) is multiplied by 0, plus 0 [red, only once, this turn]'
  Your opponents can't gain life this turn.:
  - 'spell: opponent: life gained is multiplied by 0, plus 0 [this turn]'
  Destroy all nonartifact, nonblack creatures. They can't be regenerated.:
  - 'spell: destroy each [non-artifact non-black creature]'
  Destroy target Elf or basic land.:
  - 'spell: destroy target [elf or (basic land)]'
  Destroy target land if it's blue.:
  - 'spell: if it is blue, destroy target [land]'
  Destroy each Elf with power 2 or less.:
  - 'spell: destroy each [elf with power at most 2]'
  Exile target Elf. Its controller gains life equal to its toughness.:
  - 'spell: exile target [elf]; controller: gain its toughness life'
  Exile target Elf, then return it to the battlefield tapped under your control.:
  - 'spell: exile target and return it [elf, tapped, to you]'
  Exile all cards from your library.:
  - 'spell: you: exile the top library size'
  Exile all cards from your hand.:
  - 'spell: you: exile all from a hand'
  Exile target opponent's graveyard.:
  - 'spell: target: the graveyard goes to exile'
  Exile the top two cards of your library. Until the end of your next turn, you may play them.:
  - 'spell: you: exile the top 2 [playable next turn]'
  Each opponent sacrifices two lands.:
  - 'spell: sacrifice: opponent [land, count 2]'
  Each player returns a land they control to its owner's hand.:
  - 'spell: return choice to hand [land yours]; return choice to hand [land theirs]'
  Return target Elf card from your graveyard to the battlefield with a +1/+1 counter on it.:
  - 'spell: return target from a graveyard to the battlefield [elf yours]; if that was done, put 1 +1/+1 counters on it'
  Return up to two target Elf cards from your graveyard to your hand.:
  - 'spell: return targets from a graveyard to hand [elf yours]'
  Put all Elves on the bottom of their owners' libraries.:
  - 'spell: put each into the library (bottom) [elf]'
  Shuffle Zap into its owner's library.:
  - 'spell: put this into the library (shuffled)'
  Put an Elf card from your hand onto the battlefield tapped.:
  - 'spell: you: put 1 from hand onto the battlefield [elf, tapped]'
  Search your library for a Gate card, put it onto the battlefield tapped, then shuffle.:
  - 'spell: you: search for 1, to battlefield [gate, tapped]'
  ? Search your library for up to two Gate cards, reveal them, put one onto the battlefield and the other into your hand, then shuffle.
  : - 'spell: you: search for 2, to battlefield [gate, rest to hand]'
  ? Look at the top six cards of your library. You may reveal an Elf card from among them and put it into your hand. Put the rest into your graveyard.
  : - 'spell: you: look at the top 6, put 1 in hand and the rest in graveyard [elf, reveals kept]'
  ? Reveal the top card of your library. If it's a land card, put it onto the battlefield. Otherwise, put it into your graveyard.
  : - 'spell: you: look at the top 1, put 1 in battlefield and the rest in graveyard [land, reveals kept]'
  Reveal cards from the top of your library until you reveal an Elf card. Put that card into your hand and exile the rest.:
  - 'spell: you: look at the top cards shown, put 1 in hand and the rest in exile [elf, reveals kept]'
  Mill three cards. You may put an Elf card from among them into your hand.:
  - 'spell: you: mill 3; return choice from a graveyard to hand [elf, optional]'
  Target opponent reveals their hand. You choose an Elf card from it and exile that card.:
  - 'spell: target: reveal the hand; you: exile 1 from a hand [elf, revealed]'
  Draw two cards, then put a card from your hand on the bottom of your library.:
  - 'spell: you: draw 2; you: put 1 from hand on the bottom'
  Target Elf gets +1/+3 and gains reach until end of turn.:
  - 'spell: target: power 1, toughness 3 [elf, keywords reach, this turn]'
  Until your next turn, Elves you control get +X/+0, where X is your devotion to green.:
  - 'spell: each: power devotion to G, toughness 0 [elf yours, until your turn]'
  Target Elf gains your choice of trample or lifelink until end of turn.:
  - 'spell: target: power 0, toughness 0 [elf, optional, keywords trample, this turn]; if not (that was done), it: power 0, toughness 0 [keywords lifelink, this turn]'
  Target Elf loses all abilities and has base power and toughness 0/1 until end of turn.:
  - 'spell: target: power 0, toughness 1 [elf, keywords no abilities, sets base, this turn]'
  Target land becomes a 3/3 Elemental creature with haste until end of turn. It's still a land.:
  - 'spell: target: become a 3/3 creature [land, keywords elemental haste, this turn]'
  Switch target Elf's power and toughness until end of turn.:
  - 'spell: target: power 0, toughness 0 [elf, keywords switched power and toughness, this turn]'
  Double the power of each Elf you control until end of turn.:
  - 'spell: each: power its power, toughness 0 [elf yours, this turn]'
  Put two +1/+1 counters and a reach counter on target Elf.:
  - 'spell: put 2 +1/+1 counters on target [elf]; put 1 reach counters on it'
  Create two tapped 2/1 green Elf Scout creature tokens with reach.:
  - 'spell: you: create 2 token green elf scout creature 2/1 reach [tapped]'
  Create an X/X green Ooze creature token, where X is the number of Elf cards in your graveyard.:
  - 'spell: you: create 1 token green ooze creature [size the number of (elf yours) in graveyard]'
  Tap target Elf. It doesn't untap during its controller's next untap step.:
  - 'spell: tap target [elf]; it does not untap next time'
  Gain control of target Elf until end of turn. Untap it.:
  - 'spell: gain control of target [elf, this turn]; untap it'
  Counter target Elf spell unless its controller pays {2}.:
  - 'spell: if {2} is not paid, counter target [elf]'
  Add {G} for each Elf you control.:
  - 'spell: add the number of (elf yours) in battlefield of G'
  You get an emblem with "Elves you control get +2/+2.":
  - 'spell: each: power 2, toughness 2 [elf yours]'
  Exile target Elf. Return it to the battlefield under its owner's control at the beginning of the next end step.:
  - 'spell: exile target [elf]; set up a delayed trigger'
  - 'delayed (end): bring back it'
  If you control three or more Elves and an opponent has 5 or less life, you gain 3 life.:
  - 'spell: if the number of (elf yours) in battlefield is at least 3 and not (opponents life is at least 6), you: gain 3 life'
  If a creature died this turn, you gain 1 life. Otherwise, you lose 1 life.:
  - 'spell: if what players died this turn is at least 1, you: gain 1 life; if not (what players died this turn is at least 1), you: lose 1 life'
  Target Elf can't block this turn. Take an extra turn after this one.: []
  Draw a card for each hat in the room.:
  - 'spell: you: draw (not understood)'
  Zap deals 2 damage to each creature except for creatures you control with flying.:
  - 'spell: deal 2 damage to each [creature non-(creature yours flying)]'
  Each opponent loses life equal to the life they lost this turn.:
  - 'spell: opponent: lose what that player lost life this turn life'
  Target opponent loses 3 life unless they sacrifice a land or discard a card.:
  - 'spell: target: discard 1; if not (that was done), sacrifice: that player [land, optional]; if not (that was done), that player: lose 3 life'
  ? Reveal cards from the top of your library until you reveal a Goblin card, then put all cards revealed this way into your hand.
  : - 'spell: you: look at the top cards shown, put 1 in hand and the rest in hand [goblin, reveals kept]'
  ? Search target opponent's library for an artifact card and put that card onto the battlefield under your control. Then that player shuffles.
  : - 'spell: target: search for 1, to battlefield [artifact, to you]'
  Target artifact phases out.:
  - 'spell: phase target out [artifact]'
  The Ring tempts you.:
  - 'spell: the Ring tempts you'
  Reveal a card from your hand.:
  - 'spell: you: reveal a card from the hand'
  ? Destroy target land. If you control a Swamp, instead destroy that land and Zap deals 1 damage to each creature and each player.
  : - 'spell: destroy target [land]; if the number of (swamp yours) in battlefield is at least 1, destroy target [land, instead]; if the number of (swamp yours) in battlefield is at least 1, deal 1 damage to each [creature]; if the number of (swamp yours) in battlefield is at least 1, deal 1 damage to players'
  Target creature gets -1/-1 and gains your choice of flying, lifelink, or haste until end of turn.:
  - 'spell: target: power -1, toughness -1 [creature, this turn]; it: power 0, toughness 0 [optional, keywords flying, this turn]; if not (that was done), it: power 0, toughness 0 [optional, keywords lifelink, this turn]; if not (that was done), it: power 0, toughness 0 [keywords haste, this turn]'
  Tap that creature as it phases in this way.: []
Creature:
  This creature gets +2/+0 as long as there are seven or more cards in your graveyard.:
  - 'always: if the number of (yours) in graveyard is at least 7, this: power 2, toughness 0'
  Other Elves you control get +1/+1 and have trample.:
  - 'always: each: power 1, toughness 1 [other elf yours, keywords trample]'
  As long as enchanted creature is red, it gets +1/+1 and has haste.:
  - 'always: if this is red, attached: power 1, toughness 1 [keywords haste]'
  Zap's power and toughness are each equal to the number of cards in your hand.:
  - 'always: this: power the number of (yours) in hand, toughness the number of (yours) in hand'
  Nonbasic lands are Islands.:
  - 'always: each: power 0, toughness 0 [non-basic land, keywords island no abilities]'
  This creature enters tapped unless you control two or more other lands.:
  - 'always: if not (the number of (other land yours) in battlefield is at least 2), this enters tapped'
  As this creature enters, you may pay 2 life. If you don't, it enters tapped.:
  - 'always: enters tapped unless 2 life is paid'
  This creature enters with a +1/+1 counter on it for each time it was kicked.:
  - 'always: this enters with times paid +1/+1 counters'
  Each other Elf you control enters with an additional +1/+1 counter on it.:
  - 'always: each enters with 1 +1/+1 counters [other elf yours]'
  Artifacts your opponents control enter tapped.:
  - 'always: each enters tapped [artifact theirs]'
  If a red source you control would deal damage to an opponent, it deals that much damage plus 1 instead.:
  - 'always: damage to (theirs) is multiplied by 1, plus 1 [red yours]'
  If a card would be put into an opponent's graveyard from anywhere, exile it instead.:
  - 'always: opponent: cards are exiled in place of going to the graveyard'
  If one or more +1/+1 counters would be put on an Elf you control, twice that many +1/+1 counters are put on it instead.:
  - 'always: +1/+1 counters are multiplied by 2, plus 0 [elf yours]'
  You can't lose the game and your opponents can't win the game.:
  - 'always: you: cannot lose'
  Elf spells you cast cost {1} less to cast.:
  - 'always: you: spells cost -1 more [elf]'
  'Lands you control have "{T}: Add one mana of any color."':
  - 'always: each: can be tapped for 1 of WUBRG [land yours]'
  This creature can't be blocked except by creatures with hats.: []
  When this creature enters, sacrifice it unless you return a land you control to its owner's hand.:
  - 'triggered (enters): return choice to hand [land yours, optional]; if not (that was done), sacrifice: this'
  Whenever you cast a spell, Elves, Walls, and Rats you control get +1/+1 until end of turn.:
  - 'triggered (cast): each: power 1, toughness 1 [elf or wall or rat yours, this turn]'
  Whenever an Elf, Wall, or Rat you control dies, you lose 1 life.:
  - 'triggered (another dies): you: lose 1 life'
  Whenever enchanted creature attacks, it gets +2/+0 until end of turn.:
  - 'triggered (attack): attached: power 2, toughness 0 [this turn]'
  When this creature enters, you may sacrifice a land. When you do, destroy target Wall.:
  - 'triggered (enters): sacrifice: you [land, optional]'
  - 'reflexive (other): destroy target [wall]'
  '{1}{G}, {T}, Pay 2 life, Sacrifice another Elf: Regenerate this creature.':
  - 'activated (2 mana, tap this, you: pay 2 life, sacrifice: you [other elf]): regenerate this'
  '{T}: Add {C}. If you control a Gate, add {C}{C} instead.':
  - 'mana (tap this): add 1 of C; if the number of (gate yours) in battlefield is at least 1, add 2 of C [instead]'
  Bushido 2:
  - 'keywords: bushido'
  - 'bushido (block): this: power 2, toughness 2 [this turn]'
  Ward—Pay 3 life.:
  - 'keywords: ward'
  - 'ward (cast, targeted): opponent: pay 3 life [optional]'
  - 'ward (you: pay 3 life): a way to pay'
  Devour 2:
  - 'keywords: devour'
  - 'spell: sacrifice: you [other creature, count any number, optional]; this enters with 2 times the number of (creature it other) in nowhere +1/+1 counters'
  When this creature leaves the battlefield, return the exiled card to the battlefield under its owner's control.:
  - 'triggered (leaves): bring back what this has exiled'
  When this creature leaves the battlefield, return the exiled card to its owner's hand.:
  - 'triggered (leaves): return what this has exiled to hand'
  When this creature dies, scry 1 and create a Treasure token.:
  - 'triggered (dies): you: scry or surveil 1; you: create 1 token treasure'
  When this creature enters, target Elf or Wall gains lifelink until end of turn.:
  - 'triggered (enters): target: power 0, toughness 0 [elf or wall, keywords lifelink, this turn]'
  When this creature enters, you may tap or untap target Elf.:
  - 'triggered (enters): tap target [elf, optional]; if not (that was done), untap it'
  When this creature enters, any opponent may have it deal 3 damage to them. If a player does, sacrifice this creature.:
  - 'triggered (enters): deal 3 damage to opponent [optional]; if that was done, sacrifice: this'
  At the beginning of each opponent's upkeep, this creature deals 2 damage to them.:
  - 'triggered (upkeep): deal 2 damage to that player'
  Whenever an opponent plays a land, if this permanent is an enchantment, it becomes a 3/2 Elk creature.:
  - 'triggered (other): this: become a 3/2 creature [keywords elk]'
  When the third plan counter is put on this creature, sacrifice it.:
  - 'triggered (other): sacrifice: this'
  '{T}: Add {G}{G}. Spend this mana only to cast Elf spells or activate abilities of Elves.':
  - 'mana (tap this): add 2 of G [only for elf]'
  '{T}: Add {U}. Spend this mana only to activate abilities of artifacts.':
  - 'mana (tap this): add 1 of U [only for artifact]'
  Whenever a player taps a Forest for mana, that player adds an additional {G}.:
  - 'always: each: when tapped for mana, add 1 more of G [forest]'
  '{2}: This creature becomes a copy of target creature until end of turn.':
  - 'activated (2 mana): become a copy of target [creature, this turn]'
  ? Whenever a player casts a spell with mana value equal to the number of charge counters on this creature, counter that spell.
  : - 'triggered (cast): counter it'
  Whenever a creature deals combat damage to you, if this creature entered this turn, exile that creature.:
  - 'triggered (combat-damage): exile it'
  Whenever a player taps a Swamp for mana, this creature deals 2 damage to that player.:
  - 'triggered (other): deal 2 damage to that player'
  ? Whenever one or more +1/+1 counters are put on this creature, put an Elf card exiled with this creature onto the battlefield. It gains haste.
  : - 'triggered (other): bring back what this has exiled [elf]; it: power 0, toughness 0 [keywords haste]'
  'Remove two quest counters from this creature and sacrifice it: Draw a card.':
  - 'activated (remove 2 quest counters from this, sacrifice: this): you: draw 1'
