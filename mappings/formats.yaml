# Formats by MTGO's code. The name also serves --format. "life" is 20 and "deck" 60 unless given;
# "shocks: no" marks formats whose fetch lands usually find lands that cost no life.

CSTANDARD: {name: Standard}
CPIONEER: {name: Pioneer}
CMODERN: {name: Modern}
CLEGACY: {name: Legacy, shocks: no}
CVINTAGE: {name: Vintage, shocks: no}
CPAUPER: {name: Pauper, shocks: no}
CPREMODERN: {name: Premodern, shocks: no}
Limited: {name: Limited, deck: 40}
Draft: {name: Draft, deck: 40}
Sealed: {name: Sealed, deck: 40}
Cube: {name: Cube, deck: 40}
Commander: {name: Commander, life: 40, deck: 100}
1v1 Commander: {name: 1v1 Commander, life: 30, deck: 100}
Duel Commander: {name: Duel Commander, life: 20, deck: 100}
