# Odd cards that the grammar cannot read. Each gets simpler text that it can, in place of its own.
# A list has one paragraph in each entry.

Animate Dead:
  - Enchant creature
  - Enchanted creature gets -1/-0.
  - When this Aura enters, choose that creature.
  - When this Aura leaves the battlefield, sacrifice enchanted creature.
Birthing Ritual: >-
  At the beginning of your end step, if you control a creature, you may sacrifice a creature. If you do, look at the top
  seven cards of your library. You may put a creature card from among them onto the battlefield. Put the rest on the
  bottom of your library in a random order.
Death's Shadow: This creature gets -1/-1 for each life you have.
Invoke Despair:
  - Target opponent sacrifices a creature. If they can't, they lose 2 life and you draw a card.
  - That player sacrifices an enchantment. If they can't, they lose 2 life and you draw a card.
  - That player sacrifices a planeswalker. If they can't, they lose 2 life and you draw a card.
Nethergoyf:
  - This creature's power is equal to the number of card types among cards in your graveyard and its toughness is equal to that number plus 1.
  - Escape—{2}{B}, Exile four other cards from your graveyard.
