"""A match's totals and verdicts, from games whose results are given."""

import pytest

from helpers import loop_for
from rummy_cli.arena.batch import play_batch
from rummy_cli.arena.match import Forfeit, GameResult, Match, Thinking, usual_games
from rummy_cli.arena.results import MatchResult
from rummy_cli.bots.bot_factory import callable_kind, parse_seat
from rummy_cli.bots.seats import BotSeats
from rummy_cli.engine.rules import Rules
from rummy_cli.notation.house_rules import parse_rules


def match_of(seats="hard normal", games=1000, **fields):
    return Match(tuple(map(parse_seat, seats.split())), games, 1, Rules(), **fields)


def game(number, winner, players=2, **fields):
    nothing = [0] * players
    usual = GameResult(number, 1, winner, nothing, nothing, nothing, 1, 9, 0, 0, "", [], None)
    return usual._replace(**fields)


def result_of(*rotations, **fields):
    """Each rotation is the winners of its games, as digits."""
    size = len(rotations[0])
    result = MatchResult(match_of("hard " * size, **fields))
    for winners in rotations:
        result.add([game(result.games + n, int(who), size) for n, who in enumerate(winners, 1)])
    return result


@pytest.mark.parametrize(
    ("rotations", "stronger"),
    [
        (["00"] * 30 + ["11"] * 10, 1),
        (["00"] * 10 + ["11"] * 30, 2),
        (["00"] * 24 + ["11"] * 16, None),  # Ahead at 60%, but the intervals overlap.
        (["01"] * 40, None),
        (["222"] * 30 + ["012"] * 10, 3),
        (["000"] * 21 + ["111"] * 19, None),  # Clear of the third player, but not of the second.
    ],
)
def test_a_player_is_called_stronger_only_when_its_interval_is_above_every_other(
    rotations, stronger
):
    assert result_of(*rotations).as_json()["stronger"] == stronger


class Quitter:
    """It plays as Hard does, and fails in the third round."""

    def __init__(self, rng):
        self.hard = loop_for(["hard", "hard"]).bots[0]

    def choose(self, view):
        assert view.round_number < 3
        return self.hard.choose(view)


@pytest.mark.parametrize(("scoring", "best"), [("", max), ("scoring=penalty", min)])
def test_the_best_total_among_the_others_wins_a_forfeited_game(scoring, best):
    seats = (callable_kind(Quitter), parse_seat("hard"), parse_seat("normal"))
    match = Match(seats, 12, 1, parse_rules(f"deals=5 {scoring}"), recover=True)
    with BotSeats(seats) as bots:
        rotations = play_batch(match.batch(range(4)), bots).rotations
    games = [each for rotation in rotations for each in rotation]
    assert {each.forfeit.player for each in games} == {0}
    unequal = [each for each in games if each.totals[1] != each.totals[2]]
    assert {each.winner for each in unequal} == {1, 2}
    for each in unequal:
        assert each.totals[each.winner] == best(each.totals[1:])


def test_thinking_time_is_added_up_by_player():
    result = MatchResult(match_of())
    assert result.players[0].seconds_a_turn is None
    thinking = [Thinking(1.0, 4), Thinking(6.0, 3)]
    result.add([game(1, 0, thinking=thinking), game(2, 0, thinking=thinking)])
    assert [each.seconds_a_turn for each in result.players] == [0.25, 2.0]


def test_a_player_s_forfeits_are_listed_under_five_causes_and_then_together():
    result = MatchResult(match_of(recover=True))
    for number, causes in enumerate(["ab", "ca", "de", "fg", "ea"]):
        forfeits = enumerate([Forfeit(1, cause, "") for cause in causes], 2 * number + 1)
        result.add([game(n, 0, forfeit=forfeit) for n, forfeit in forfeits])
    first, second = result.as_json()["players"]
    assert (first["forfeits"], first["forfeit_reasons"], second["forfeits"]) == (0, [], 10)
    assert [tuple(each.values()) for each in second["forfeit_reasons"]] == [
        *[("a", 3, 1), ("b", 1, 2), ("c", 1, 3), ("d", 1, 5), ("e", 2, 6)],
        ("failed in other ways", 2, 7),
    ]


def test_only_an_expert_shortens_the_usual_match():
    seats = ["hard easy", "easy expert@50", "easy cmd:bot"]
    assert [usual_games(match_of(each).seats) for each in seats] == [1000, 100, 1000]


@pytest.mark.parametrize(
    ("seats", "repeats"),
    [
        ("hard hard", True),
        ("hard normal hard normal", True),
        ("hard hard normal", False),
        ("easy easy", False),
    ],
)
def test_which_rotations_repeat_a_game(seats, repeats):
    assert match_of(seats).repeats_games is repeats
