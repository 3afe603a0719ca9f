"""Reading decklists as people save them."""

import pytest

from mtgo2mtgr.inputs.event.decklists import read_decklist

CREATURES = "20 Grizzly Bears\n"
SPELLS = "20 Shock\n"
LANDS = "20 Forest\n"
SIDE = "14 Naturalize\n1 Jegantha, the Wellspring\n"
MAIN = CREATURES + SPELLS + LANDS
DECK = f"{MAIN}\n{SIDE}"


def counts(text):
    deck = read_decklist(text.replace("\n", "\r\n").encode("utf-16"))
    return dict(deck.main), dict(deck.side)


@pytest.mark.parametrize(
    "text",
    [
        f"{MAIN}Sideboard:\n{SIDE}",
        f"{MAIN}SB: 14 Naturalize\nSB: 1 Jegantha, the Wellspring",
        DECK.replace("20 ", "20x "),
        DECK.replace("20 Shock", "Shock x20"),
        DECK.replace("20 ", "20\t"),
        "About\nName Bears\n\nDeck\n" + DECK.replace("Bears", "Bears (10E) 268"),
        DECK.replace("Bears", "Bears [MH2]").replace("Shock", "Shock <retro> [10E] (F)"),
        f"Companion\n1 Jegantha, the Wellspring\n\nDeck\n{MAIN}\nSideboard\n{SIDE}",
        f"Companion\n1 Jegantha, the Wellspring\n\n{MAIN}\n14 Naturalize",
        f"{LANDS}\n{CREATURES}\n{SPELLS}\n{SIDE}",
        f"{LANDS}\n{CREATURES}\n{SPELLS}\n14 Naturalize\n\n1 Jegantha, the Wellspring",
        f"20 Creatures\n{CREATURES}\nOther Spells (20)\n{SPELLS}\n// Lands\n{LANDS}60 Cards\n\n15 Sideboard\n{SIDE}",
        f"{MAIN}\nSIDEBOARD (15)\n{SIDE}\nMaybeboard\n4 Opt",
    ],
)  # fmt: skip
def test_a_list_as_people_save_it_reads_as_a_clean_one(text):
    assert counts(text) == counts(DECK)
    assert counts(DECK) == (
        {"Grizzly Bears": 20, "Shock": 20, "Forest": 20},
        {"Naturalize": 14, "Jegantha, the Wellspring": 1},
    )


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        (f"{LANDS}\n{CREATURES}\n{SPELLS}", (60, 0)),
        ("24 Grizzly Bears\n\n22 Forest\n\n14 Shock", (60, 0)),
        (f"{MAIN}\n20 Island\n\n{SIDE}", (80, 15)),
        (f"{LANDS}{CREATURES}\n" + "".join(f"1 Card {letter}\n" for letter in "abcdefghijklmnopqrstuv"), (40, 22)),
        (f"{LANDS}{CREATURES}\n{SIDE}", (40, 15)),
    ],
    ids=["no sideboard", "a small last group", "80 cards", "a draft's pool", "Limited"],
)
def test_which_empty_line_starts_the_sideboard(text, sizes):
    assert tuple(sum(board.values()) for board in counts(text)) == sizes
