"""Tells a sheet's playoff from its Swiss rounds, and puts the rounds in order."""

from collections import Counter
from dataclasses import replace

from .pairings import BYE, Pairing, pair_key, round_title
from .round_names import THIRD_PLACE, players_left, stage_name

Round = list[Pairing]


def with_restart_marked(reports: list[Pairing]) -> list[Pairing]:
    """Challonge's playoff starts again at round 1. `reports` are in the sheet's order."""
    if any(report.playoff or not report.round.isdecimal() for report in reports):
        return reports
    numbers = [int(report.round) for report in reports]
    start = max((at for at in range(1, len(numbers)) if numbers[at] == 1 < numbers[at - 1]), default=0)
    swiss = reports[:start]
    later = reports[start:]
    is_in_order = numbers[:start] == sorted(numbers[:start])  # a sheet that is sorted by player starts again and again
    if not swiss or not is_in_order or not _is_a_playoff_of(swiss, later):
        return reports
    return swiss + [replace(report, playoff=True) for report in later]


def _is_a_playoff_of(swiss: list[Pairing], later: list[Pairing]) -> bool:
    first_round = _players([report for report in swiss if report.round == "1"])
    is_paired_again = _players([report for report in later if report.round == "1"]) <= first_round
    earlier = {(report.round, pair_key(report.players)) for report in swiss}
    are_late_reports = all((report.round, pair_key(report.players)) in earlier for report in later)
    return is_paired_again and not are_late_reports and _eliminates(later)


def in_rounds(pairings: list[Pairing]) -> list[Round]:
    """The Swiss by number, and then the playoff."""
    rounds: dict[tuple[bool, str], Round] = {}
    for pairing in pairings:
        rounds.setdefault((pairing.playoff, pairing.round), []).append(pairing)

    def order(key: tuple[bool, str]) -> tuple[bool, bool, int]:
        is_playoff, label = key
        if label.isdecimal() and (int(label) or not is_playoff):
            return is_playoff, False, int(label)
        if is_playoff:
            return True, True, -(players_left(label) or 10**9) if label != "0" else 0
        return False, True, 0

    return [rounds[key] for key in sorted(rounds, key=order)]


def with_playoff(rounds: list[Round], swiss_rounds: int | None) -> tuple[list[Pairing], str]:
    """All the pairings, with a remark if nothing but the last rounds' shape makes them a playoff."""
    remark = ""
    if swiss_rounds is None:
        by_name = sum(not round_[0].playoff for round_ in rounds)
        by_shape = _swiss_by_shape(rounds)
        is_all_elimination = by_shape == 0 and by_name == len(rounds)
        swiss_rounds = by_shape if 0 < by_shape < by_name or is_all_elimination else by_name
        if swiss_rounds < by_name:
            remark = _shape_remark(rounds[swiss_rounds][0].round, swiss_rounds, by_name)
    swiss = [replace(pairing, playoff=False) for round_ in rounds[:swiss_rounds] for pairing in round_]
    playoff = [replace(pairing, playoff=True) for round_ in rounds[swiss_rounds:] for pairing in round_]
    if {pairing.round for pairing in swiss} & {pairing.round for pairing in playoff}:
        playoff = _renamed(playoff)
    return swiss + playoff, remark


def bracket_size(playoff: list[Pairing]) -> int:
    """How many players a playoff has room for, with those who skip its first round."""
    return 1 << (len(_players(playoff)) - 1).bit_length()


def _renamed(playoff: list[Pairing]) -> list[Pairing]:
    """So that a replay's Round tells the playoff's first round from the Swiss's."""
    size = bracket_size(playoff)
    numbers = sorted({int(pairing.round) for pairing in playoff if pairing.round.isdecimal()} - {0})
    names = {"0": THIRD_PLACE}  # as Challonge numbers it
    for before, number in enumerate(numbers):
        left = size >> before
        names[str(number)] = stage_name(left) if left > 1 else f"Playoff {number}"
    return [replace(pairing, round=names.get(pairing.round, pairing.round)) for pairing in playoff]


def _shape_remark(first_round: str, swiss_rounds: int, otherwise: int) -> str:
    return (
        f"{round_title(first_round)} was taken for the start of a playoff, by its shape alone."
        f" --swiss-rounds {swiss_rounds} confirms that, and --swiss-rounds {otherwise} denies it"
    )


def _swiss_by_shape(rounds: list[Round]) -> int:
    """How many rounds come before those that each hold only the last one's winners."""
    start = len(rounds) - 1
    while start > 0 and _follows(rounds[start - 1], rounds[start]):
        start -= 1
    players = _players(rounds[start])
    is_a_bracket = len(players) == 2 * len(rounds[start]) and len(players).bit_count() == 1
    is_cut = start > 0 and 2 * len(players) <= len(_players(rounds[start - 1]))
    if not is_a_bracket:
        return len(rounds)
    if start < len(rounds) - 1:
        return start if start == 0 or _is_a_top_cut(rounds[:start], players) or is_cut else len(rounds)
    # One round alone may also be the next Swiss round, of which a part is typed in.
    is_over = all(pairing.score for pairing in rounds[start])
    return start if start > 1 and is_cut and is_over and _is_a_top_cut(rounds[:start], players) else len(rounds)


def _follows(before: Round, after: Round) -> bool:
    """Whether one player of each match goes on, and none who has lost. Two semifinals' losers may play for third."""
    losers = {_loser(pairing) for pairing in before}
    if len(before) == len(after) == 2:
        after = [pairing for pairing in after if not pair_key(pairing.players) <= losers]
    going_on = _players(after)
    if not going_on <= _players(before) or going_on & losers:
        return False
    return all(len(pair_key(pairing.players) & going_on) == 1 for pairing in before)


def _is_a_top_cut(swiss: list[Round], players: set[str]) -> bool:
    points: Counter[str] = Counter()
    for round_ in swiss:
        for pairing in round_:
            for seat, player in enumerate(pairing.players):
                earned = pairing.score.points(seat) if pairing.score else 0
                points[player.casefold()] += earned
    others = points.keys() - players - {BYE}
    return bool(others) and min(points[player] for player in players) >= max(points[player] for player in others)


def _eliminates(pairings: list[Pairing]) -> bool:
    """Whether nobody who has lost meets someone who has not."""
    losers: set[str | None] = set()
    seen: set[frozenset[str]] = set()
    for pairing in pairings:
        players = pair_key(pairing.players)
        if players not in seen and len(players & losers) == 1:
            return False
        seen.add(players)
        losers.add(_loser(pairing))
    return True


def _players(pairings: list[Pairing]) -> set[str]:
    return {player.casefold() for pairing in pairings for player in pairing.players} - {BYE}


def _loser(pairing: Pairing) -> str | None:
    if pairing.score is None or pairing.score.winner is None:
        return None
    return pairing.players[1 - pairing.score.winner].casefold()
