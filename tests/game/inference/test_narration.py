"""What the log does say, and the order of the stack."""

import datetime as dt

import pytest
from logwriter import game_log, lines_of, pack_records, sentence
from stories import Replay, convert, fight, opening, play, short_game

import mtgo2mtgr
from mtgo2mtgr.readers.records import HOUR, SECOND, ticks_of

BEARS = "Grizzly Bears"


def test_a_london_mulligan_puts_a_card_on_the_bottom():
    story = opening().replace("Bo begins the game with seven", "Bo mulligans to six cards.\nBo puts a card on the "
                              "bottom of their library and begins the game with six")  # fmt: skip
    game = Replay(convert(game_log(story)))
    assert game.has('"Ada" roll 6', '"Ada" choose first', '"Bo" mulligan', '"Bo" shuffle by rule:mulligan', '"Bo" keep')
    assert sum("hand -> library bottom by rule:mulligan" in line for line in game.lines) == 1
    assert len(game.names("hand", "Bo")) == 6
    assert game.state.players["Bo"].library == 54


def test_a_mulligan_of_2017_draws_one_card_fewer():
    story = opening().replace(
        "Bo begins the game with seven cards in hand.", "Bo mulligans to six cards.\nBo keeps this hand."
    )
    game = Replay(convert(game_log(story)))
    assert len(game.names("hand", "Bo")) == 6
    assert game.names("library") == []


def test_one_card_keeps_one_id_through_all_zones():
    story = f"""
        Ada casts [{BEARS} 424].
        Ada casts [Unsummon 425] targeting [{BEARS} 424].
        Ada returns [{BEARS} 426] to its owner's hand with [Unsummon 425].
        Ada discards [{BEARS} 426]."""
    game = play(story)
    assert game.names("graveyard") == [BEARS, "Unsummon"]
    assert sum(f'identify "{BEARS}"' in line for line in game.lines) == 1


def test_ids_tell_a_response_from_a_spell_cast_afterwards():
    story = "Ada casts [Shock 424] targeting Bo.\nBo casts [Lightning Bolt {}] targeting Ada."
    assert play(story.format(425)).has('"Lightning Bolt" resolve', '"Shock" resolve')
    assert play(story.format(426)).has('"Shock" resolve', '"Lightning Bolt" cast')


@pytest.mark.parametrize("narrated", [True, False])
def test_a_spell_is_countered_and_that_is_an_estimate_unless_the_log_says_so(narrated):
    story = f"Ada casts [{BEARS} 424].\nBo casts [Counterspell 425] targeting [{BEARS} 424].\n"
    line = f'"{BEARS}" countered by #8'
    if narrated:
        story += f"Bo counters [{BEARS} 424] with [Counterspell 425]."
    else:
        line += " ; estimated"
    game = play(story)
    assert line in game.lines
    assert game.names("graveyard") == ["Counterspell", BEARS]


def test_modes_x_costs_and_divided_targets_are_written():
    story = (
        'Ada casts [Rolling Thunder] with kicker choosing "One." and "Two." targeting Bo for 1, and Ada for 2.(X is 3.)'
    )
    words = ('choose mode "One."', 'choose mode "Two."', 'choose cost "kicker"', "choose x 3", 'target "Bo" amount 1')
    assert play(story).has(*[f'"Rolling Thunder" {each}' for each in words])


def test_a_loyalty_ability_is_paid_for_once():
    story = """
        Ada casts [Jace Beleren].
        Ada removes a loyalty counter from [Jace Beleren].
        Ada activates an ability of [Jace Beleren] (Target player draws a card.) targeting Ada."""
    game = play(story)
    assert game.has("new ability #15 loyalty of", '"Jace Beleren" counters "loyalty" 3 -> 2 by cost:#15')
    assert game.permanent("Jace Beleren").counters == {"loyalty": 2}


@pytest.mark.parametrize(
    ("story", "line"),
    [
        ("Ada casts [Stomp] targeting Bo.", '"Bonecrusher Giant // Stomp" exile adventure "Ada"'),
        ("Ada casts [Stomp] targeting Bo.\nAda casts [Bonecrusher Giant].",
         '"Bonecrusher Giant // Stomp" cast from exile'),
        ("Ada casts [Fire] targeting Bo for 2.", '"Fire // Ice" cast from hand face "Fire"'),
        ("Ada casts [Wear/Tear].", '"Wear // Tear" cast from hand fused'),
        ("Ada plays [Tidechannel Pathway].", '"Barkchannel Pathway // Tidechannel Pathway" play from hand face "Tidec'),
        ("Ada casts [Delver of Secrets 424].\nTurn 1: Bo\n[Insectile Aberration 424] transformed",
         '"Delver of Secrets // Insectile Aberration" pt 1/1 -> 3/2'),
        ("Ada casts [Unheard Of].", '"Unheard Of" move stack -> battlefield types ? by rule:resolve'),
        ("Ada casts a card face down using an alternate cost.\nTurn 1: Bo\n"
         "Ada turns Willbender (face-down creature #1) face up.", '"Willbender" pt 2/2 -> 1/2'),
        ("Ada exiles [Rift Bolt] with 1 time counter.", '"Rift Bolt" exile counters "time" 1'),
        ("Ada casts [Raise the Alarm].\nAda's [Raise the Alarm] creates two Soldier Tokens.",
         'new token "Soldier" owner "Ada" in battlefield types creature pt 1/1 by #1'),
    ],
)  # fmt: skip
def test_cards_of_several_parts_and_other_odd_ones(story, line):
    assert play(story).has(line)


def test_a_new_game_has_no_draw_for_the_first_player_and_old_logs_get_theirs():
    for draws in ("", "Bo draws a card.\n"):
        game = Replay(convert(game_log(f"{opening()}Turn 1: Bo\n{draws}Bo plays [Forest].")))
        assert [player.library for player in game.state.players.values()] == [53, 52]


def test_a_second_combat_deals_damage_again():
    game = fight(
        [BEARS],
        [],
        f"Bo is being attacked by [{BEARS}]\nAda casts [Relentless Assault].\nBo is being attacked by [{BEARS}]",
    )
    assert game.life("Bo") == 16


def results(story):
    """Each game's result and termination, and the match's result."""
    games = convert(game_log(story)).games
    endings = [(game.result, game.tags.get("Termination")) for game in games]
    return endings, games[-1].tags.get("LOG_MatchResult")


WON = ("1-0", "concession")
LOST = ("0-1", "concession")
GAME = short_game()
AGAIN = opening(rolls=False)
LOSS = short_game("Bo", "Ada", rolls=False)


@pytest.mark.parametrize(
    ("story", "games", "match"),
    [
        (GAME + AGAIN + "Ada has run out of time and has lost the match.", [WON, ("0-1", "time forfeit")], "0-1"),
        (opening() + "Bo has lost the game due to disconnection.", [("1-0", None)], None),
        (opening() + "Bo has lost the game due to inaction.\nAda wins the game.", [("1-0", "time forfeit")], None),
        (GAME + AGAIN + "Ada and Bo lose the game.\n" + LOSS + "Match Tied 1-1\n" + LOSS + "Bo wins the match 2-1",
         [WON, ("1/2-1/2", None), LOST, LOST], "0-1"),
        (GAME + LOSS + "Match Tied 1-1\nBo has left the game.", [WON, LOST], None),
        (GAME + "Ada leads the match 1-0\nBo has conceded from the match.", [WON], "1-0"),
        (opening() + "Bo has lost connection to the game.", [("*", None)], None),
        (opening() + "Turn 1: Bo\nBo joined the game.\nBo plays [Forest].\nBo has conceded from the game.",
         [WON], None),
        (GAME + "Bo joined the game.", [WON], None),
        ("Ada joined the game.\nBo joined the game.\nBo has conceded from the game.", [WON], None),
        ("Ada joined the game.\nBo joined the game.\nAda chooses to play first.\nBo has conceded from the game.\n"
         "Ada begins the game with seven cards in hand.\nTurn 1: Ada\nAda wins the game.\n" + LOSS, [WON, LOST], None),
        # Before "wins the game." existed, the loser's choice of who plays first or the score tells.
        (opening() + "Ada plays [Forest].\n" + opening("Bo", "Ada", rolls=False), [("1-0", None), ("*", None)], None),
        (GAME + AGAIN + "Ada wins the match 2-0", [WON, ("1-0", None)], "1-0"),
        (opening() + "Ada wins the game.\nBo has conceded from the game.", [WON], None),
        (opening() + "Ada casts [Blaze] targeting Bo.(X is 21.)\nAda wins the game.", [("1-0", "life total")], None),
    ],
)  # fmt: skip
def test_each_ending_gives_its_result_and_termination(story, games, match):
    assert results(story) == (games, match)


def test_swapped_and_repeated_pregame_lines_change_nothing():
    lines = lines_of(short_game())
    odd = [*lines[:3], lines[4], lines[3], lines[4], lines[5], lines[5], lines[7], lines[6], *lines[8:10], *lines[9:]]
    assert Replay(convert(game_log("\n".join(odd)))).lines == Replay(convert(game_log(short_game()))).lines


def test_times_are_utc_and_survive_the_clocks_going_back():
    lines = lines_of(GAME + LOSS)
    start = ticks_of(dt.datetime(2026, 10, 25, 2, 59))
    times = [start + 10 * n * SECOND for n in range(len(lines))]
    times[6:] = [time - HOUR for time in times[6:]]
    first, second = convert(pack_records(zip(times, map(sentence, lines), strict=True)), timezone="Europe/Paris").games
    assert first.tags["UTCTime"] == "00:59:00"
    assert first.lines[-1].time == "1:40"
    assert second.tags["UTCTime"] == "01:01:00"


def test_a_format_or_a_companion_changes_the_starting_life_and_library():
    def start(story, **options):
        game = Replay(convert(game_log(opening().replace("Ada begins", story + "\nAda begins")), **options))
        return game, next(line for line in game.lines if line.startswith('player "Ada"'))

    assert start("", format="Limited")[1].endswith("life 20 poison 0 library 40")
    game, player = start("Ada reveals [Yorion, Sky Nomad] as their companion.")
    assert player.endswith("library 80")
    assert game.has('"Yorion, Sky Nomad" outside "sideboard" "Ada" companion')
    commander = "Ada chooses [Isamaru, Hound of Konda] as their commander."
    assert start(commander)[1].endswith("life 40 poison 0 library 99")
    assert start(commander, format="1v1 Commander")[1].endswith("life 30 poison 0 library 99")
    story = opening().replace("Ada begins", commander + "\nAda begins") + "Ada casts [Isamaru, Hound of Konda]."
    assert '"Isamaru, Hound of Konda" cast from command' in convert(game_log(story)).text


def test_a_deck_is_as_large_as_its_draws_show():
    game = play("Ada draws 60 cards.")
    assert game.has('player "Ada" life 20 poison 0 library 67')
    assert game.state.players["Ada"].library == 0


@pytest.mark.parametrize(
    ("story", "status", "words"),
    [
        (opening().replace("Bo joined", "Cy joined the game.\nBo joined"), "skipped", "three or more players"),
        ("Ada rolled a 3.", "skipped", "both players"),
        (opening() + "Ada draws 999999999 cards.", "failed", "limit of 1,000"),
        (opening() + "Ada mutters " + "x" * 5000, "failed", "limit of 2,000"),
        (opening() + "Ada's [Opt] creates 1000 Soldier Tokens.\n" * 30, "failed", "limit of 20,000"),
    ],
)
def test_refusals_say_why(story, status, words):
    outcomes = []
    assert list(mtgo2mtgr.convert(game_log(story), on_problem=outcomes.append)) == []
    assert outcomes[0].status == status
    assert words in outcomes[0].message


def test_control_characters_never_reach_the_file():
    match = convert(game_log(short_game("A\x1bda", "Bo\x07") + "\x00\x9bodd\u202e"))
    assert match.players == ("Ada", "Bo")
    assert match.unmapped == ("odd",)


def test_nothing_follows_the_last_incomplete():
    game = Replay(convert(game_log(opening() + "Ada plays [Forest].\nMatch Tied 0-0\nAda hums.")))
    assert game.lines[0] == 'deck "Ada" unknown'
    assert game.lines[-3:] == ['LOG_unmapped "Ada hums."', 'incomplete "the log ends before the game does"', "*"]
