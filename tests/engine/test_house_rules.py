"""The house rules of transcript format 2, from the engine to the screen."""

import random
from itertools import pairwise

import pytest

from helpers import (
    CASES,
    POOR_HAND,
    WINNING_HAND,
    deal_file,
    loop_for,
    random_rules,
    rummy,
    rummy_json,
)
from rummy_cli import (
    Rules,
    SetupError,
    TranscriptError,
    load_transcript,
    new_game,
    parse_transcript,
)
from rummy_cli.engine.scoring import Ending, game_winner, score
from rummy_cli.notation.house_rules import parse_rules, rules_text

TURN_OVER = (CASES / "format-2/turn-over.rummy").read_text()
RUMMY = "d; m; 8h"


@pytest.mark.parametrize(
    ("name", "totals", "winner", "rounds"),
    [
        ("deals-tie-plays-on", (128, 256), 2, 3),
        ("penalty-lowest-total-wins", (0, 128), 1, 1),
        ("winner-deals", (128, 128), None, 2),
        ("turn-over", (0, 0), None, 0),
    ],
)
def test_a_worked_game_gives_its_result_and_is_written_as_format_2(name, totals, winner, rounds):
    game = load_transcript(CASES / f"format-2/{name}.rummy")
    assert (game.totals, game.winner, len(game.rounds)) == (totals, winner, rounds)
    assert game.transcript().startswith("format: rummy 2\n")
    assert parse_transcript(game.transcript().replace("rummy 2", "rummy 1")).totals == totals


def test_the_rules_of_format_1_are_still_written_as_format_1():
    game = new_game(["easy"] * 2, rules="club block ace=high dealer=rotates scoring=winner")
    assert game.transcript().startswith("format: rummy 1\n")


def test_the_stock_stays_empty_until_a_draw_turns_the_whole_pile_over():
    game = parse_transcript(TURN_OVER.partition("2: draw Ks")[0])
    assert (game.view().stock_count, len(game.view().discards)) == (0, 32)
    game.play("take")
    game.play("discard Kd")
    assert game.view().stock_count == 0
    game.play("draw")
    assert (game.view().stock_count, game.view().discards) == (31, ())
    assert game.transcript().endswith("1: draw Ks\n") and game.transcript().count("stock:") == 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("2: draw Ks", "stock: Ks Kh 9h\n2: draw Ks", None),
        ("1: draw Kh; discard Kh\n", "1: draw Kh; discard Kh\nstock: 9h 4c\n", None),
        ("2: draw Ks", "stock: Kh Ks\n2: draw Ks", "unshuffled, which makes the stock Ks Kh 9h"),
        ("2: draw Ks; discard Ks", "2: draw Qs; discard Qs", "top of the stock is Ks, not Qs"),
    ],
)
def test_what_a_file_says_of_a_turned_over_stock_must_agree(old, new, cause):
    text = new.join(TURN_OVER.rsplit(old, 1))
    if cause is None:
        assert parse_transcript(text).transcript() == parse_transcript(TURN_OVER).transcript()
    else:
        with pytest.raises(TranscriptError, match=cause):
            parse_transcript(text)


@pytest.mark.parametrize(("players", "most"), [(2, 13), (3, 13), (4, 11), (5, 9), (6, 7)])
def test_a_hand_size_must_leave_a_stock_of_six(players, most):
    view = new_game(["easy"] * players, rules=Rules(hand_size=most)).view()
    assert (len(view.hand), view.stock_count) == (most, 51 - players * most)
    with pytest.raises(SetupError, match="3 to 13" if most == 13 else f"can have {most} each"):
        new_game(["easy"] * players, rules=f"hand-size={most + 1}")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("play easy easy easy --rules hand-size=12", "stock of under 6"),
        ("simulate easy easy easy easy --rules hand-size=12", "stock of under 6"),
        ("play easy --from deal.rummy --rules hand-size=7", "add hand-size=10"),
        ("simulate easy easy --from deal.rummy --rules hand-size=7", "add hand-size=10"),
    ],
)
def test_a_hand_size_that_cannot_be_dealt_is_bad_usage(args, cause):
    deal_file(WINNING_HAND, POOR_HAND)
    done = rummy(*args.split())
    assert done.returncode == 2 and cause in done.stderr


def test_the_winner_deals_and_after_a_round_that_nobody_won_the_deal_moves_on():
    loop = loop_for(["normal"] * 3, "dealer=winner block deals=60", seed=2)
    loop.run()
    rounds = loop.game.rounds
    assert None in [each.outcome.winner for each in rounds[:-1]]
    for last, following in pairwise(rounds):
        moved_on = (last.table.start.dealer + 1) % 3
        winner = last.outcome.winner
        assert following.table.start.dealer == (moved_on if winner is None else winner)


@pytest.mark.parametrize(
    ("hands", "ending", "winner", "points", "scores"),
    [
        ([0, 7, 20], Ending.OUT, 0, 27, [0, 7, 20]),
        ([0, 7, 20], Ending.RUMMY, 0, 54, [0, 14, 40]),
        ([9, 7, 20], Ending.BLOCK, 1, 29, [9, 7, 20]),
        ([7, 7, 20], Ending.STALEMATE, None, 0, [7, 7, 20]),
    ],
)
def test_under_penalty_scoring_every_hand_counts_against_itself(
    hands, ending, winner, points, scores
):
    outcome = score(Rules(scoring="penalty"), hands, ending, 0)
    assert (outcome.winner, outcome.points, outcome.scores) == (winner, points, scores)


@pytest.mark.parametrize(
    ("rules", "totals", "rounds", "winner"),
    [
        ("deals=3", (500, 0, 0), 2, None),
        ("deals=3", (5, 9, 0), 3, 1),
        ("deals=3", (9, 9, 0), 3, None),
        ("deals=3", (9, 9, 10), 4, 2),
        ("deals=3 scoring=penalty", (5, 9, 0), 3, 2),
        ("scoring=penalty", (99, 9, 0), 50, None),
        ("scoring=penalty", (100, 9, 9), 1, None),
        ("scoring=penalty", (100, 9, 10), 2, 1),
    ],
)
def test_who_has_won(rules, totals, rounds, winner):
    assert game_winner(parse_rules(rules), totals, rounds) == winner


def test_the_screen_tells_of_them():
    rules = "scoring=penalty deals=2 dealer=winner stock=turn-over hand-size=10"
    deal = deal_file(WINNING_HAND, POOR_HAND, rules=rules)
    output = rummy("normal", "--from", deal, "--seed", 1, input=f"rules\n{RUMMY}\nscore").stdout
    for text in (
        "+- Round 1 of 2, stock=turn-over hand-size=10 dealer=winner scoring=penalty",
        "After 2 rounds, the lowest total wins the game.",
        "a draw turns the whole pile over",
        "dealt 10 cards",
        "winner deals the next",
        "You go rummy! Cards left count double against their player.",
        "Normal   64  +128   128",
        "Round 2 of 2. You: 0, Normal: 128.",
    ):
        assert text in output
    story = rummy("replay", CASES / "format-2/deals-tie-plays-on.rummy").stdout
    assert story.count("The best total is shared, so one more round is played.") == 1


def test_a_match_reports_the_penalties_that_each_player_added():
    args = ("simulate", "hard", "easy", "--rules", "scoring=penalty", "--games", 6, "--seed", 1)
    hard, easy = rummy_json(*args)["players"]
    assert (hard["wins"], easy["wins"]) == (6, 0) and easy["points"] >= 600 > hard["points"]
    assert "Penalty/round" in rummy(*args).stdout


@pytest.mark.parametrize("seed", range(40))
def test_any_rules_read_back_from_their_words(seed):
    rules = parse_rules(random_rules(random.Random(seed), 2))
    assert parse_rules(rules_text(rules)) == rules


@pytest.mark.parametrize(
    "fields", [{"target": True}, {"target": "9"}, {"deals": 0}, {"stock": "pile"}, {"ace": None}]
)
def test_rules_refuse_what_could_not_be_written(fields):
    with pytest.raises(SetupError, match="must be"):
        Rules(**fields)
