"""A match's totals and verdicts, from games whose results are given."""

import pytest

from helpers.matches import game_result, match_of, result_of
from rummy_cli.arena.match import (
    Forfeit,
    ThinkingTime,
)
from rummy_cli.arena.results import MatchResult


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


def test_thinking_time_is_added_up_by_player():
    result = MatchResult(match_of())
    assert result.players[0].seconds_a_turn is None
    thinking = [ThinkingTime(1.0, 4), ThinkingTime(6.0, 3)]
    result.add([game_result(1, 0, thinking=thinking), game_result(2, 0, thinking=thinking)])
    assert [each.seconds_a_turn for each in result.players] == [0.25, 2.0]


def test_a_player_s_forfeits_are_listed_under_five_causes_and_then_together():
    result = MatchResult(match_of(recover=True))
    for number, causes in enumerate(["ab", "ca", "de", "fg", "ea"]):
        forfeits = enumerate([Forfeit(1, cause, "") for cause in causes], 2 * number + 1)
        result.add([game_result(n, 0, forfeit=forfeit) for n, forfeit in forfeits])
    first, second = result.as_json()["players"]
    assert (first["forfeits"], first["forfeit_reasons"], second["forfeits"]) == (0, [], 10)
    assert [tuple(each.values()) for each in second["forfeit_reasons"]] == [
        *[("a", 3, 1), ("b", 1, 2), ("c", 1, 3), ("d", 1, 5), ("e", 2, 6)],
        ("failed in other ways", 2, 7),
    ]


def test_elo_is_reported_to_a_tenth_of_a_point():
    result = result_of(*["00"] * 30, *["11"] * 10)
    (low, high), elo = result.elo().interval, result.as_json()["elo"]
    assert elo["difference"] == 190.8 and elo["interval"] == [round(low, 1), round(high, 1)]
    assert elo["error"] == round((high - low) / 2, 1)


def test_each_seat_has_wilson_s_interval():
    # The first player wins 81 of 263 games in seat 1, the textbook case, and all in seat 2.
    result = result_of(*["00"] * 81, *["10"] * 182)
    first, second = result.as_json()["players"][0]["interval_by_seat"]
    assert first == pytest.approx([0.2553, 0.3662], abs=1e-4)
    assert second == pytest.approx([263 / (263 + 1.96**2), 1], abs=1e-4)
    assert result.seat_histograms == [[182, 81, 0], [0, 81, 182]]
