# Cards that the rules-text templates cannot read. Each gets text that they can, in place of its own.

Tarmogoyf: >-
  This creature gets +1/+1 for each card type among cards in all graveyards.
  This creature gets +0/+1.
Nethergoyf: >-
  This creature gets +1/+1 for each card type among cards in your graveyard.
  This creature gets +0/+1.
Death's Shadow: This creature gets -1/-1 for each life you have.
Territorial Kavu: This creature gets +5/+5.
Tribal Flames: Tribal Flames deals 5 damage to any target.
