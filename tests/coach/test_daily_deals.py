"""A daily's deals are judged for points, whatever the score."""

import math
from pathlib import Path

import pytest

from helpers import WINNING_HAND, described, loop_for, rummy, rummy_json
from helpers.coaching import TWO_MELDS
from rummy_cli.bots.expert.bot import Expert
from rummy_cli.bots.expert.matchup import Matchup
from rummy_cli.bots.roster import EXPERT, NORMAL
from rummy_cli.coach.advice import advice_on_all
from rummy_cli.coach.coach import Coach
from rummy_cli.coach.phrases import cost_text
from rummy_cli.coach.review import daily_result, judge_daily, review
from rummy_cli.engine.game import GameState
from rummy_cli.engine.players import HUMAN
from rummy_cli.engine.rules import Rules
from rummy_cli.seating.game_setup import name_players
from rummy_cli.transcript.reader import read_file, read_text
from rummy_cli.transcript.writer import game_text


def saved_daily(seat, name="daily.rummy"):
    loop = loop_for([seat, "normal"], "deals=2", seed=3)
    loop.run()
    loop.game.tags["daily"] = "2027-01-01"
    Path(name).write_text(game_text(loop.game))
    return loop.game


def test_a_daily_s_deal_is_judged_against_normal_and_alike_at_any_score():
    """Seat 1 is to move in the last deal. It is far behind, level, and far ahead."""
    game = GameState(name_players([HUMAN, HUMAN]), Rules(deals=2), tags={"daily": "2027-01-01"})
    views = [
        described(WINNING_HAND, "Kc", rules="deals=2", scores=totals, number=2)
        for totals in ([0, 150], [0, 0], [150, 0])
    ] + [
        described(TWO_MELDS, "Jc", "2h", rules="deals=2", scores=[n, 0], number=2) for n in (0, 150)
    ]
    found = [advice_on_all(Coach(game).weigh(view), game.names()) for view in views]
    assert found[0] == found[1] == found[2] and found[3] == found[4]
    assert Coach(game).opponents(views[0]) == (NORMAL,) and found[3][0].chance > 0.98


def test_a_hint_in_a_daily_shows_the_real_score_and_speaks_of_no_game():
    game = saved_daily("normal")
    game.cut(1, 3)
    Path("daily.rummy").write_text(game_text(game))
    output = rummy("hint", "daily.rummy", "--all").stdout
    assert "Round 2 of 2" in output and "gives away against Normal" in output
    assert "the game" not in output and "%" not in output
    assert rummy_json("hint", "daily.rummy", "--against", "expert")["against"] == ["expert"]


def test_analyze_gives_the_points_given_away_a_deal_and_the_costliest_decision():
    saved_daily("normal")
    report = rummy_json("analyze", "daily.rummy")
    own = [each for each in report["decisions"] if each["seat"] == 1]
    costliest = max(own, key=lambda each: each["points"])
    result = judge_daily(read_file("daily.rummy"), 0)
    assert report["players"][0]["given_away"] == round(result.given_away, 1) > 3
    rounding = 0.005 * len(own)
    assert 2 * result.given_away == pytest.approx(sum(each["points"] for each in own), abs=rounding)
    assert result.costliest.decision.line == costliest["line"]
    text = " ".join(rummy("analyze", "daily.rummy").stdout.split())
    assert f"gave away {result.given_away:.1f} points a deal. Costliest decision: round" in text
    assert f"({costliest['position']}), {cost_text(result.costliest.cost)}." in text
    assert "Round 1 of 2" in text or "Round 2 of 2" in text

    Path("plain.rummy").write_text(Path("daily.rummy").read_text().replace("x-daily", "# x-daily"))
    ordinary = rummy_json("analyze", "plain.rummy")
    assert "given_away" not in ordinary["players"][0]
    assert ordinary["chances"] == report["chances"]


def test_the_coach_s_own_play_gives_nothing_away():
    loop = loop_for(["expert", "normal"], "deals=1", seed=3)
    loop.bots[0] = Expert(matchup=Matchup((EXPERT, NORMAL), for_points=True))
    while not loop.game.rounds or loop.game.rounds[0].outcome is None:
        loop.deal() if loop.game.needs_deal() else loop.step()
    loop.game.tags["daily"] = "2027-01-01"
    assert judge_daily(read_text(game_text(loop.game)), 0) == (0, None)


def test_the_smallest_costs_are_given_away_too():
    saved_daily("hard")
    findings = review(read_file("daily.rummy")).findings_of(0)
    small = [each for each in findings if 0 < each.cost < 1]
    assert daily_result(small, 1).given_away == math.fsum(each.cost for each in small) > 0
