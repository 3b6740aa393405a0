"""A daily's deals are judged for points, whatever the score."""

from pathlib import Path

import pytest

from helpers import loop_for, rummy, rummy_json
from rummy_cli import advise
from rummy_cli.coach.decisions import decisions
from rummy_cli.coach.for_points import view_to_judge
from rummy_cli.coach.review import judge_daily
from rummy_cli.engine.rules import Rules
from rummy_cli.transcript.reader import read_file, read_text
from rummy_cli.transcript.writer import game_text


def saved_daily(seat, name="daily.rummy"):
    loop = loop_for([seat, "normal"], "deals=2", seed=3)
    loop.run()
    loop.game.tags["daily"] = "2027-01-01"
    Path(name).write_text(game_text(loop.game))
    return loop.game


def test_only_a_daily_s_views_are_made_level_and_long():
    game = saved_daily("normal")
    real = game.rounds[1].rewound(3).mover_view()
    judged = view_to_judge(game, real)
    assert (judged.rules, judged.table.start.totals) == (Rules(target=1000), (0, 0))
    same = ("seat", "hand", "discards", "melds", "history", "round_number", "drawn")
    assert [getattr(judged, name) for name in same] == [getattr(real, name) for name in same]
    assert any(real.table.start.totals)
    assert {each.view.rules.target for each in decisions(read_file("daily.rummy"))} == {1000}
    del game.tags["daily"]
    assert view_to_judge(game, real) is real


def test_a_hint_in_a_daily_shows_the_real_score_and_advises_as_at_the_start_of_a_long_game():
    game = saved_daily("normal")
    game.cut(1, 3)
    Path("daily.rummy").write_text(game_text(game))
    output = rummy("hint", "daily.rummy").stdout
    assert "Round 2 of 2" in output and " points on average)" in output and "the game" not in output
    judged = view_to_judge(game, game.rounds[1].mover_view())
    assert rummy_json("hint", "daily.rummy")["plays"] == [each.as_json() for each in advise(judged)]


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
    assert f"(line {costliest['line']}), {result.costliest.points:.1f} points." in text
    assert "Round 1 of 2" in text or "Round 2 of 2" in text

    Path("plain.rummy").write_text(Path("daily.rummy").read_text().replace("x-daily", "# x-daily"))
    ordinary = rummy_json("analyze", "plain.rummy")
    assert "given_away" not in ordinary["players"][0]
    assert ordinary["chances"] == report["chances"]
    assert ordinary["players"][0]["luck"] == report["players"][0]["luck"]


def test_the_coach_s_own_play_gives_nothing_away():
    loop = loop_for(["expert", "normal"], "target=1000", seed=3)
    while not loop.game.rounds or loop.game.rounds[0].outcome is None:
        loop.deal() if loop.game.needs_deal() else loop.step()
    loop.game.tags["daily"] = "2027-01-01"
    assert judge_daily(read_text(game_text(loop.game)), 0) == (0, None)
