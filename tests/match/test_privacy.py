"""What `--anonymize` and `--public` keep out of a replay."""

import re

import pytest
from archives import exact_match, token
from logwriter import game_log
from stories import convert, short_game

import mtgo2mtgr


def test_anonymizing_drops_chat_ids_and_names_in_unknown_sentences(tmp_path):
    odd = game_log(short_game("Alder", "Birch").replace("Turn 1", "Alder winks at BIRCH and Cedar.\nTurn 1"))
    watched = b"19:30 Cedar has started watching.\n"
    for inputs in (exact_match(3, ("Alder", "Birch")).client_log, odd, watched + short_game("Alder", "Birch").encode()):
        [match] = mtgo2mtgr.convert(inputs, mtgo2mtgr.Options(anonymize=True, chat=True))
        assert not re.search(r"(?i)alder|birch|cedar|have fun|MTGO_(Game|Match)Id", match.text + repr(match))


@pytest.mark.parametrize("flag", ["public", "anonymize"])
def test_an_unmapped_sentence_keeps_only_known_words(flag):
    odd = f"Ada shows [Opt] to cedar, big_card and [card-hand] with 2 cards in match 281734112 ({token(5)}).\nTurn 1"
    story = short_game().replace("Turn 1", odd)
    for data in (game_log(story.replace("[card-hand]", "card-hand")), story.encode()):
        match = convert(data, **{flag: True})
        assert match.unmapped == (f"{match.players[0]} ... Opt to ..., ... and ... with 2 cards in match ... (...).",)


@pytest.mark.parametrize("clock", ["", "8:02 PM: "])
def test_chat_in_pasted_text_stays_out(clock):
    lines = [clock + line.strip() for line in short_game().splitlines() if line.strip()]
    lines[8:8] = [f"{clock}Bo: my address is", "12 Elm Street", f"{clock}Some Body: call me maybe", "on 555 0199"]
    match = convert("\n".join(lines).encode())
    assert not re.search("address|Elm|Body|call|555 ", match.text)
    assert not match.unmapped
    assert '"Some Body" "call me maybe on 555 0199"' in convert("\n".join(lines).encode(), chat=True).text
