"""The rival: its habits on set positions, what it never does, and its strength."""

import pickle
import random
import subprocess
import sys
from itertools import islice, pairwise
from pathlib import Path

import pytest

from helpers import (
    loop_for,
    position,
    random_positions,
    random_rules,
    rummy,
    rummy_json,
    turn_of,
)
from rummy_cli import new_bot, new_game
from rummy_cli.bots.rival import LADDER, Habits, Rival, habits_at
from rummy_cli.bots.roster import RIVAL_RATINGS
from rummy_cli.engine.laying import cards_to_go_out
from rummy_cli.engine.meld_solver import find_deadwood, layable
from rummy_cli.engine.moves import DISCARD, TAKE

SOUND = Habits(1, 1, 1, 1, 1, 1, holds_if_safe=0, holds=0, thinks=0)
ONE_MELD = "7c 7h 7s 2d 4c 9h Jd Ks 3s 5h"
LAID_SEVENS = ["1: draw 8h; meld 7c 7h 7s; discard 8h"]


def turn(*hands, habits, **deal):
    return turn_of(Rival(random.Random(1), SOUND._replace(**habits)), position(*hands, **deal))


def with_and_without(habit, *hands, **deal):
    return [turn(*hands, habits={habit: often}, **deal) for often in (1, 0)]


def test_it_may_miss_a_useful_discard():
    turns = with_and_without("sees_pile", ONE_MELD, "", upcard="7d")
    assert [each.split(";")[0] for each in turns] == ["take", "draw"]


def test_it_may_overlook_a_lay_off():
    hands = (ONE_MELD, "7d Ac 3c 5c 9c Jc Ad 9d Kd 6h")
    seen, overlooked = with_and_without("sees_layoffs", *hands, moves=LAID_SEVENS)
    assert "layoff 7d on 1" in seen and "layoff" not in overlooked


def test_it_may_keep_a_dead_pair():
    hands = ("Kd 2c 4c 6c 8c 10c 2h 4h 6h 10s", "Kh Ks 9d Ac 3h 5s 7c 2s 4d 8h")
    moves = ["1: draw Qc; discard Kd", "2: draw Jh; discard Jh", "1: draw Qd; discard Qd"]
    deal = {"stock": "Qc Jh Qd As", "moves": moves}
    counted, forgot = with_and_without("counts_cards", *hands, **deal)
    assert (counted, forgot) == ("draw; discard Kh", "draw; discard 9d")


def test_without_an_eye_for_runs_it_still_takes_the_card_for_a_set():
    for upcard, draws in ("10h", ["take", "draw"]), ("Qd", ["take", "take"]):
        turns = with_and_without(
            "sees_runs", "Qh Jh Qs 2c 4d 6h As 3h 5s 7c", "", upcard=upcard, stock="Ad"
        )
        assert [each.split(";")[0] for each in turns] == draws


def test_it_may_break_up_the_start_of_a_run():
    hand = "Qh Jh 9d 2c 4d 6h As 3h 5s 7c"
    turns = with_and_without("sees_runs", hand, "", upcard="8s", stock="Ad")
    assert turns == ["draw; discard 9d", "draw; discard Jh"]


def test_it_may_cling_to_high_cards():
    hand = "Kh 8s 9d 2c 4d 6h As 10c Qd 7c"
    turns = with_and_without("minds_points", hand, "", upcard="Jh", stock="3h")
    assert turns == ["draw; discard 10c", "draw; discard 3h"]


def test_it_may_feed_the_next_player():
    hands = ("2c 4c 6c 8c 10c 2h 4h 6h 9h 10s", "Kh Qc 2d 4s 6d 8s 3h Ac 9d 5c")
    turns = with_and_without("guards", *hands, stock="As", moves=["1: take Kc; discard 10s"])
    assert turns == ["draw; discard 9d", "draw; discard Qc"]


def test_it_may_lay_too_early():
    assert ["meld" in each for each in with_and_without("holds", ONE_MELD, "")] == [False, True]


def test_a_timid_one_holds_back_only_when_nobody_else_can_go_rummy():
    timid, hands = {"holds_if_safe": 1}, (ONE_MELD, "9c 9d 9s Ac 3c 5c Jc Ad Kd 6h")
    assert "meld" in turn(*hands, habits=timid, moves=["1: draw 8h; discard 8h"])
    assert "meld" not in turn(*hands, habits=timid, moves=LAID_SEVENS)


def test_the_ladder_spans_the_ratings_and_no_habit_worsens_on_the_way_up():
    assert min(LADDER) <= RIVAL_RATINGS[0] and RIVAL_RATINGS[-1] <= max(LADDER)
    for weaker, stronger in pairwise(map(habits_at, RIVAL_RATINGS)):
        assert weaker != stronger
        assert all(0 <= high - low < 0.02 for low, high in zip(weaker, stronger, strict=True))


@pytest.mark.parametrize("seed", range(20))
def test_the_weakest_goes_out_keeps_its_melds_and_takes_no_rubbish(seed):
    for loop in islice(random_positions(seed), 200):
        current, bot = loop.game.rounds[-1].copy(), new_bot("rival@800", random.Random(seed))
        view, table = current.mover_view(), current.table
        move, hand = bot.choose(view), view.hand_bits
        if move.kind == TAKE and not cards_to_go_out(view, table.top):
            assert table.top & layable(hand | table.top, table.openings)
        if move.kind == DISCARD and view.deadwood() & ~table.taken:
            assert move.bits & (view.deadwood() | find_deadwood(hand, table.start.openings))
        if cards_to_go_out(view, 0 if table.has_drawn else table.top):
            turn_of(bot, current)
            assert current.outcome.ending in ("out", "rummy")


@pytest.mark.parametrize("seed", range(30))
def test_it_plays_legally_at_any_table_under_any_rules(seed):
    rng = random.Random(seed)
    top = 2000 if seed < 3 else 1750  # The top rungs are slow in an uncompiled build.
    kinds = [f"rival@{top}", *(f"rival@{rng.randint(800, 1750)}" for _ in range(rng.randint(1, 5)))]
    loop = loop_for(kinds, random_rules(rng, len(kinds)), seed)
    loop.run()
    assert loop.game.winner is not None


def test_a_higher_rung_wins_more():
    for weaker, stronger in pairwise([900, 1300, 1700]):
        seats = f"rival@{stronger}", f"rival@{weaker}"
        assert rummy_json("simulate", *seats, "--games", 20, "--seed", 1)["stronger"] == 1


def test_a_seed_settles_its_games_and_alone_it_is_rated_1400():
    for folder, seat in ("a", "rival"), ("b", "--rival@1400"):
        rummy_json("simulate", seat, "normal", "--games", 2, "--seed", 3, "--save", folder)
    first, second = ([path.read_text() for path in sorted(Path(each).iterdir())] for each in "ab")
    assert [text.replace("(rival)", "(rival@1400)") for text in first] == second


def test_a_copy_plays_alike_and_a_position_always_gets_the_same_move():
    game = new_game(["rival@900", "rival@1600"], seed=5)
    copy = pickle.loads(pickle.dumps(game))
    bots = [new_bot("rival@900", random.Random(1)) for _ in range(2)]
    views = []
    while game.winner is None:
        views.append(game.view())
        game.step()
        copy.step()
    assert copy.totals == game.totals
    assert [bots[0].choose(view) for view in views] == [
        bots[1].choose(view) for view in reversed(views)
    ][::-1]


@pytest.mark.parametrize("number", ["50", "799", "2001", "", "x", "-900", "1400.5", "１２００"])
def test_a_bad_rating_is_refused_with_the_range(number):
    done = rummy(f"rival@{number}")
    assert done.returncode == 2 and "rival@ takes a rating of 800 to 2000, not" in done.stderr


def test_a_script_meets_a_rival_of_1400_and_a_bad_new_game_gives_the_range():
    done = rummy("rival", "--seed", 1, "--save", "g.rummy", input="d; new rival@50")
    assert done.returncode == 1 and "a rating of 800 to 2000, not '50'" in done.stderr
    assert "player 2: Rival (rival@1400)\n" in Path("g.rummy").read_text()
    assert "x-" not in Path("g.rummy").read_text()


@pytest.mark.parametrize("seat", ["normal", "rival@1700"])
def test_a_script_below_the_top_rungs_loads_no_library_that_it_does_not_need(seat):
    command = [sys.executable, "-X", "importtime", "-m", "rummy_cli", seat, "--dealer", "1"]
    log = subprocess.run(command, input="d", capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in loaded and loaded.isdisjoint({"numpy", "openskill", "platformdirs"})
