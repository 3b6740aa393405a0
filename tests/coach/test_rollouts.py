"""Likely samples, and playing them out. benchmarks/mistakes.py checks them over many games."""

import pickle
from itertools import islice
from random import Random
from statistics import mean

import numpy as np
import pytest

from helpers import (
    POOR_HAND,
    WINNING_HAND,
    described,
    facts,
    in_plain_text,
    parsed,
    position,
    random_positions,
    rummy,
    rummy_json,
)
from helpers.coaching import coach_of, weigh
from helpers.seated import seated_with
from rummy_cli import Game, advise, new_game
from rummy_cli.bots.expert.matchup import among_equals
from rummy_cli.bots.expert.search import Search
from rummy_cli.coach import answers, rollouts
from rummy_cli.coach.phrases import cost_figure
from rummy_cli.coach.rollout_rounds import (
    CHANCE,
    ENDINGS,
    LUCK,
    POINTS,
    played_out,
    quick_moves,
    without_luck,
)
from rummy_cli.coach.rollouts import Effort, Rollouts
from rummy_cli.engine.bitset import count_cards
from rummy_cli.engine.moves import DRAW_MOVE, TAKE, play_text
from rummy_cli.sitting.audience import Audience
from rummy_cli.support.machine import COMPILED

# Each hand has one card, and the round will soon end.
MELDS = "Ac Ad Ah; 3c 3d 3h; Jd Jh Js; 2-10s"
LATE = ("hint", "--hand", "5h", "--pile", "Kc", "--melds", MELDS, "--cards", 1)
TWO_MELDS = "7c 7h 7s 4d 5d 6d Qs Qh 9c Kd"


def test_likely_hands_have_about_as_much_deadwood_as_true_ones():
    rng, rows = Random(1), []
    for seed in range(60):
        game = new_game(["hard", "hard"], seed=seed)
        while len(game.view().history) < 24 and not game.rounds:
            game.step()
        view = game.view()
        if not game.rounds and not view.melds:
            games = (game, view.sample(rng), view.sample(rng, likely=True))
            rows.append([count_cards(each.view(3 - view.seat).deadwood()) for each in games])
    true, uniform, likely = map(mean, zip(*rows, strict=True))
    assert len(rows) > 30 and uniform > true + 2.5
    assert likely == pytest.approx(true, abs=1)  # About 2.5 standard errors.


@pytest.mark.parametrize("seed", range(6))
def test_a_likely_sample_looks_the_same_and_follows_its_rng(seed):
    for game in map(Game, islice(random_positions(seed), 0, 200, 23)):
        view = game.view(1)
        samples = [view.sample(Random(seed), likely=True) for _ in range(2)]
        hands = [[each.view(n + 1).hand for n in range(len(game.names))] for each in samples]
        assert hands[0] == hands[1] and facts(samples[0].view(1)) == facts(view)
        shown = [*view.discards, *(card for meld in view.melds for card in meld)]
        assert len(set(shown).union(*hands[0])) == 52 - view.stock_count


@pytest.mark.parametrize("seed", range(12 if COMPILED else 3))
def test_rollouts_are_played_as_expert_plays(seed):
    for loop in islice(random_positions(seed), 0, 150, 1 if COMPILED else 5):
        view = loop.game.rounds[-1].mover_view()
        (moves,) = quick_moves([view], among_equals(view.table.start.players))
        best = Search(view, among_equals(view.table.start.players), 1).ranked()[0].moves
        assert moves == best or moves[0].kind == best[0].kind == TAKE


def test_luck_is_taken_out_without_moving_the_mean():
    """A rummy is one card away, so most of the result is whether that card comes."""
    view = described("7c 7h 7s 4d 5d 6d 3d Qs Qh 9c", "A-6c A-6h A-6s 8-Js Kc Kh", rules="block")
    plain = played_out(view, among_equals(2), [[DRAW_MOVE]], 1, range(80))
    cancelled = without_luck(plain)
    assert np.array_equal(cancelled[:, :, ENDINGS], plain[:, :, ENDINGS])
    for column, luck in zip((CHANCE, POINTS), plain[:, 0, LUCK].T, strict=True):
        assert abs(luck.mean()) < 3 * luck.std() / 80**0.5
        assert cancelled[:, 0, column].std() < 0.8 * plain[:, 0, column].std()


@pytest.mark.parametrize(("felt", "left"), [(0, 0), (0.5, 0), (1, 0), (3, 2), (-1, -1)])
def test_luck_is_subtracted_as_far_as_it_explains_the_results(felt, left):
    luck = np.array([[0.3], [-0.1], [0.1], [-0.1]])
    results = np.zeros((4, 1, 9))
    results[:, :, CHANCE], results[:, :, LUCK.start] = 0.5 + felt * luck, luck
    assert without_luck(results)[:, :, CHANCE] == pytest.approx(0.5 + left * luck)


def test_plays_share_their_samples_and_each_sample_has_its_own_cards():
    view = described("5h", "Kc", "Qd", MELDS, [1])
    results = played_out(view, among_equals(2), [parsed("x Qd")] * 2, 1, range(6))
    assert results[:, 0] == pytest.approx(results[:, 1]) and len(np.unique(results, axis=0)) == 6
    assert played_out(view, among_equals(2), [parsed("x Qd")], 1, range(4, 6))[
        :, 0
    ] == pytest.approx(results[4:, 0])


@pytest.mark.parametrize(("level", "most"), [("normal", 0), ("rival@900", 0), ("hard", 30)])
def test_the_opponents_are_played_by_their_own_levels(level, most):
    """One who lays at once goes rummy by luck alone, and one who holds does so often."""
    view = described("2c 5c 8c Jc 3d 6d 9d Qd 4h 7h", "Ks", "10h")
    results = played_out(view, coach_of(view, level).matchup(view), [parsed("x Qd")], 1, range(30))
    rummies = results[:, 0, ENDINGS][:, 2].sum()
    assert most // 3 <= rummies <= most


def test_going_out_is_rolled_out_as_the_score_of_the_likely_hands():
    view = position(WINNING_HAND, POOR_HAND, moves=["1: draw 8h"]).mover_view()
    weighing = weigh(view)
    (best,) = Rollouts(weighing, Effort(50, 1, 1), lambda *_: None, [weighing.best]).ranked()
    assert best.play.endings["rummy"] == 1
    assert best.play.points == pytest.approx(weighing.best.points, abs=12)  # 3 standard errors.


def stubbed(monkeypatch, view, chances, points=(0, 0, 0), **effort):
    """Rollouts in which each play's results are these, give or take a known spread."""

    def results(view, matchup, turns, seed, numbers):
        values = np.zeros((len(numbers), len(turns), 9))
        spread = np.outer([(-1) ** number for number in numbers], range(len(turns)))
        values[:, :, 1] = 1
        values[:, :, CHANCE] = chances[: len(turns)] + 0.03 * spread
        values[:, :, POINTS] = points[: len(turns)] + 3 * spread
        return values

    monkeypatch.setattr(rollouts, "played_out", results)
    told = []
    effort = Effort(**{"samples": 20, "seed": 1, "jobs": 1} | effort)
    return Rollouts(weigh(view), effort, lambda *done: told.append(done)), told


def test_the_error_is_that_of_the_gap_to_the_best(monkeypatch):
    view = described(TWO_MELDS, "Jc", "2h")
    found, told = stubbed(monkeypatch, view, (0.5, 0.6, 0.4), (1, 2, 3))
    error = 2.093 * 0.03 / 19**0.5  # Student's t for 20 samples.
    assert [each.error for each in found.ranked()] == pytest.approx([error] * 3, rel=0.001)
    assert told == [(10, 20), (20, 20)]
    first, second = (play_text(play.moves) for play in weigh(view).plays[:2])
    report = in_plain_text(found.report)()
    margin = weigh(view).swing.in_points(error, 100 * error)
    cost = cost_figure(weigh(view).swing.in_points(0.1, 1))
    assert report[:4] == [
        "Each play was played out 20 times, against Expert.",
        "  Cost in points  Play",
        f"            best  {second}",
        f"{f'{cost} +/- {margin:.1f}':>16}  {first}",
    ]
    assert "meld" in report[4] or "m " in report[4]  # The best play that lays is always one.
    assert report[5] == f"The rollouts prefer {second} to the hint's play."
    advice = found.advice(["North", "East"])
    assert [(each.play, each.chance, each.rollouts) for each in advice[:2]] == [
        (second, 0.6, 20),
        (first, 0.5, 20),
    ]
    assert advice[1].reason.startswith(f"Against {second}: ")
    estimated = {each.play: each.chance for each in advise(view)}
    assert advice[-1].chance == pytest.approx(
        min(0.4, estimated[advice[-1].play] + 0.5 - estimated[first])
    )
    assert len(advice) == len(weigh(view).plays) and advice[3].rollouts == 0
    assert [each.chance for each in advice] == sorted(
        (each.chance for each in advice), reverse=True
    )


@pytest.mark.parametrize(
    ("second", "verdict"),
    [
        (0.48, "The rollouts confirm the hint."),
        (0.49, "The hint's play, {}, comes first, but within the 95% error of the next."),
        (0.51, "The rollouts put {} first, but within the 95% error of the hint's play."),
        (0.52, "The rollouts prefer {} to the hint's play."),
    ],
)
def test_the_verdict_names_the_table_s_first_play_and_says_if_its_lead_is_in_doubt(
    monkeypatch, second, verdict
):
    found, _ = stubbed(monkeypatch, described(TWO_MELDS, "Jc", "2h"), (0.5, second, 0.3))
    report = in_plain_text(found.report)()
    assert report[-1] == verdict.format(report[2].split("  ")[-1])


def test_subtracting_luck_never_takes_a_chance_past_certainty(monkeypatch):
    found, _ = stubbed(monkeypatch, described(TWO_MELDS, "Jc", "2h"), (1.02, 0.5, -0.02))
    assert [each.play.chance for each in found.ranked()] == [1, 0.5, 0]


def test_in_a_settled_game_rollouts_rank_by_points(monkeypatch):
    view = described("5h", "Kc", "Qd", MELDS, [1], [60, 0], "deals=2", 2)
    found, _ = stubbed(monkeypatch, view, (0.9, 0.8), (1, 5))
    assert [each.play.points for each in found.ranked()] == [5, 1]
    assert "4.0 +/- 1.4" in found.report()[3]
    monkeypatch.undo()
    found = Rollouts(weigh(view), Effort(10, 1, 1), lambda *_: None)
    assert [(each.play.chance, each.error) for each in found.ranked()] == [(1, 0)] * 2


def test_rollouts_stop_when_their_time_is_up(monkeypatch):
    clock = iter(range(100))
    monkeypatch.setattr(rollouts.time, "monotonic", lambda: next(clock))
    view = described(TWO_MELDS, "Jc", "2h")
    found, told = stubbed(monkeypatch, view, (0.5, 0.4, 0.3), samples=500, seconds=3)
    assert told == [(10, 30), (20, 30)] and "played out 30 times" in found.report()[0]


def test_a_described_position_reaches_the_workers_whole():
    view = described("5h", "Kc", "Qd", MELDS, [1])
    assert facts(pickle.loads(pickle.dumps(view))) == facts(view)
    args = (*LATE, "--drew", "Qd", "--rollouts", 20)
    one, two = (rummy_json(*args, "--seed", 5, "--jobs", jobs) for jobs in (1, 2))
    assert one == two != rummy_json(*args, "--seed", 6, "--jobs", 1)
    for play in one["plays"]:
        assert play["rollouts"] == 20 and 0 < play["error"] < 0.1
        assert sum(play["round"].values()) == pytest.approx(1)


def test_one_rollout_has_no_error_to_speak_of():
    assert {play["error"] for play in rummy_json(*LATE, "--rollouts", 1)["plays"]} == {1}
    done = rummy(*LATE, "--rollouts", 1)
    assert "Best: " in done.stdout and "played out 1 time," in done.stdout
    assert "inf" not in done.stdout and rummy(*LATE, "--rollouts", 0).returncode == 2


def test_hint_deep_at_the_table(monkeypatch):
    monkeypatch.setattr(answers, "usable_cores", lambda: 1)
    monkeypatch.setattr(answers, "_DEEP_SAMPLES", 10)
    table = seated_with(
        WINNING_HAND, POOR_HAND, audience=Audience.ONE_SCREEN, kinds=["human", "hard"]
    )
    assert "played out 10 times" in table.type("hint deep")

    def press_ctrl_c(done, total):
        raise KeyboardInterrupt

    table.connection.on_progress = press_ctrl_c
    assert table.type("hint deep; draw").startswith("stopped") and not table.game.table.moves
    assert "draw 8h" in table.type("draw")


def test_hint_deep_is_refused_where_others_would_wait():
    table = seated_with(WINNING_HAND, POOR_HAND, audience=Audience.OWN_SCREENS)
    assert "would hold up the whole table" in table.type("hint deep")
