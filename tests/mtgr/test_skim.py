"""The fast way through a file gives what the plain one does."""

import mtgo2mtgr
from mtgo2mtgr.mtgr.skim import skim
from mtgo2mtgr.mtgr.writer import write_statement


def picture(state):
    objects = {n: (o.name, o.zone, o.tapped, o.pt, o.counters, o.controller.name) for n, o in state.objects.items()}
    totals = [(p.life, p.poison, p.library, p.counters, len(p.zones["hand"])) for p in state.players.values()]
    return state.turn, state.step, objects, totals, [o.id for o in state.stack]


def test_skimming_gives_the_lines_and_states_that_parsing_does(shared):
    logs = [shared / "logs" / name for name in ("client", "harder", "text")]
    texts = [(match.text, True) for match in mtgo2mtgr.convert(logs)]
    texts += [(path.read_text("utf-8"), False) for path in (shared / "mtgr/conformance").glob("*.mtgr")]
    for text, sealed in texts:
        for game, skimmed in zip(mtgo2mtgr.loads(text), skim(text, sealed), strict=True):
            for (line, state), (number, time, quick) in zip(mtgo2mtgr.replay(game), skimmed.lines(), strict=True):
                assert line.number == number
                assert line.time == time
                assert write_statement(line.statement) == quick.spelled
                assert picture(state) == picture(skimmed.replayer.state)


def test_a_copy_of_the_state_stays_as_it_was(samples):
    game = next(mtgo2mtgr.convert(samples)).games[0]
    kept = [(state.copy(), repr(picture(state))) for _, state in mtgo2mtgr.replay(game)]
    assert all(repr(picture(copy)) == was for copy, was in kept)
    assert all(o.owner is copy.players[o.owner.name] for copy, _ in kept for o in copy.objects.values())
