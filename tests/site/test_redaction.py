"""--public and --anonymize on replays that exist."""

import re

from archives import exact_match

import mtgo2mtgr
from mtgo2mtgr.settings.pseudonyms import Pseudonyms
from mtgo2mtgr.site.redaction import redacted


def names_in(text):
    return set(re.findall(r'(?:#\d+|identify|(?:main|side) \d+) "([^"]+)"', text))


def test_it_shows_the_cards_that_convert_public_does(shared):
    for log in (
        shared / "logs/client/whole-game.log",
        shared / "logs/client/two-short-games.log",
        exact_match(1).client_log,
    ):
        whole, public = (
            next(mtgo2mtgr.convert(log, mtgo2mtgr.Options(public=on, chat=not on))).text for on in (False, True)
        )
        hidden = redacted(whole, True, None)
        assert names_in(hidden) == names_in(public)
        assert hidden != whole
        assert hidden.count("src mtgo:") <= public.count("src mtgo:")
        assert "MTGO_chat" not in hidden


def test_every_replay_stays_valid_and_loses_its_names(shared):
    texts = [match.text for match in mtgo2mtgr.convert(shared / "logs", on_problem=lambda _: None)]
    texts += [path.read_text("utf-8") for path in (shared / "mtgr/conformance").glob("*.mtgr")]
    for text in texts:
        hidden = redacted(text, True, Pseudonyms(b"key"))
        tags = mtgo2mtgr.loads(text)[0].tags
        assert mtgo2mtgr.validate(hidden.encode()) == []
        assert not any(f'"{tags[name]}"' in hidden for name in ("Player1", "Player2", "Match"))
        assert "MatchId" not in hidden
