# Cards that the rules-text templates cannot read. Each gets text that they can, in place of its own.

Death's Shadow: This creature gets -1/-1 for each life you have.
