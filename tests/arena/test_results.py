"""A match's totals and verdicts, from games whose results are given."""

import signal
from pathlib import Path

import pytest

from helpers import loop_for
from rummy_cli import BotError, SetupError
from rummy_cli.arena import scheduling
from rummy_cli.arena.batch import BatchExecutor, play_batch
from rummy_cli.arena.game_files import CsvMark, CsvTable
from rummy_cli.arena.match import (
    BatchResult,
    Forfeit,
    GameResult,
    Match,
    Thinking,
    count_timeouts,
    usual_games,
    withdrawn_players,
)
from rummy_cli.arena.results import MatchResult
from rummy_cli.arena.run import play_match
from rummy_cli.engine.rules import Rules
from rummy_cli.notation.house_rules import parse_rules
from rummy_cli.seating.bot_factory import callable_kind, parse_seat
from rummy_cli.seating.seats import BotSeats
from rummy_cli.ui.reports.match import match_report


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


@pytest.mark.parametrize(
    ("seats", "games"), [("hard", 2), ("hard " * 7, 7), ("hard hard", 0), ("hard hard", 10**8 + 1)]
)
def test_a_match_out_of_bounds_is_refused(seats, games):
    with pytest.raises(SetupError):
        match_of(seats, games)


def test_elo_is_reported_to_a_tenth_of_a_point():
    result = result_of(*["00"] * 30, *["11"] * 10)
    (low, high), elo = result.elo().interval, result.as_json()["elo"]
    assert elo["difference"] == 190.8 and elo["interval"] == [round(low, 1), round(high, 1)]
    assert elo["error"] == round((high - low) / 2, 1)


def test_a_csv_row_counts_from_one():
    table = CsvTable(Path("g.csv"), CsvMark(), pytest.fail)
    rotation = [game(3, 0, totals=[70, 5]), game(4, 1, forfeit=Forfeit(0, "-1", ""))]
    table.add(match_of(recover=True, label="1v3"), 2, rotation)
    table.close()
    assert Path("g.csv").read_text().splitlines() == [
        "game,rotation,seed,recording,winner,rounds,turns,player1,seat1,score1,"
        "player2,seat2,score2,forfeit,reason,match,seed_text",
        "3,2,1,,1,1,9,hard,1,70,normal,2,5,,,2,1",
        "4,2,1,,2,1,9,hard,2,0,normal,1,0,1,'-1,2,1",
    ]


def test_ctrl_c_waits_until_a_rotation_is_counted_and_written():
    match, written = match_of(games=10), []
    result = MatchResult(match)
    listeners = [
        lambda *_: signal.raise_signal(signal.SIGINT),
        lambda games, _: written.extend(games),
    ]
    with pytest.raises(KeyboardInterrupt):
        play_match(match, result, scheduling.Workers(jobs=1), listeners)
    assert result.games == len(written) == 2 and result.seconds > 0
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


@pytest.mark.parametrize(
    ("seconds_a_rotation", "rotations", "at_once", "sizes"),
    [
        (4, 3, 1, [1, 1, 1]),  # Slower than a batch should take.
        (1 / 8, 20, 1, [1, 8, 8, 3]),  # A second's worth at a time.
        (1 / 4096, 1500, 1, [1, 20, 420, 500, 500, 59]),  # They grow by steps, up to a limit.
        (1 / 4096, 12, 2, [1, 1, 6, 4]),  # The last ones are shared out.
    ],
)
def test_batches_are_sized_by_the_pace_so_far(seconds_a_rotation, rotations, at_once, sizes):
    started = []

    def start(batch):
        started.append(len(batch.rotations))
        return lambda: BatchResult(
            list(batch.rotations), len(batch.rotations) * seconds_a_rotation, None
        )

    schedule = scheduling._Schedule(match_of(games=2 * rotations), 0)
    assert list(schedule.play(BatchExecutor(start, lambda: at_once, 1.0))) == list(range(rotations))
    assert started == sizes


@pytest.mark.parametrize(
    ("seats", "games", "jobs", "workers"),
    [
        ("hard easy", 2, 3, None),
        ("hard easy", 4, 3, 2),
        ("hard easy", 4, None, None),
        ("hard easy", 10**8, None, 4),
        ("hard expert", 100, None, 4),
    ],
)
def test_workers_are_started_only_where_they_help(seats, games, jobs, workers, monkeypatch):
    def leave(match, count):
        raise SystemExit(count)

    monkeypatch.setattr(scheduling, "usable_cores", lambda: 4)
    monkeypatch.setattr(scheduling, "_local_workers", leave)
    monkeypatch.setattr(scheduling, "_WORTH_WORKERS_SECONDS", 60)
    try:
        list(scheduling.play_rotations(match_of(seats, games), 0, scheduling.Workers(jobs)))
    except SystemExit as left:
        assert left.code == workers
    else:
        assert workers is None


def test_each_seat_has_wilson_s_interval():
    # The first player wins 81 of 263 games in seat 1, the textbook case, and all in seat 2.
    result = result_of(*["00"] * 81, *["10"] * 182)
    first, second = result.as_json()["players"][0]["interval_by_seat"]
    assert first == pytest.approx([0.2553, 0.3662], abs=1e-4)
    assert second == pytest.approx([263 / (263 + 1.96**2), 1], abs=1e-4)
    assert result.seat_histograms == [[182, 81, 0], [0, 81, 182]]


@pytest.mark.parametrize(("players", "interval"), [(2, "91.2%-100.0%"), (6, "91%-100%")])
def test_the_intervals_by_seat_fit_in_80_columns(players, interval):
    result = result_of(*["0" * players] * 40)
    result.players[0].name = "A name of 20 letters"
    lines = ["".join(span.text for span in line) for line in match_report(match_of(), result, 80)]
    at = next(at for at, line in enumerate(lines) if line.startswith("Win rate in seat"))
    assert lines[at + 2].split() == [interval] * players
    assert max(map(len, lines[at:])) <= 80


@pytest.mark.parametrize(
    ("games", "withdrawn"),
    [("0000", {0}), ("000.000.", set()), ("000x0.", {0}), ("xxxx", set()), ("01010101", {0, 1})],
)
def test_four_timeouts_with_no_finished_game_between_them_withdraw_a_player(games, withdrawn):
    """A digit is that player's timeout, x is another failure, and a dot is a finished game."""
    forfeits = {"x": Forfeit(0, "failed", ""), ".": None}
    forfeits |= {str(player): Forfeit(player, "timed out: no move", "") for player in (0, 1)}
    in_a_row = [0, 0]
    count_timeouts(in_a_row, [game(1, 0, forfeit=forfeits[each]) for each in games])
    assert withdrawn_players(in_a_row) == withdrawn


def test_a_batch_stops_short_for_a_withdrawal():
    class Hung:
        def bot(self, *_):
            raise BotError("hung", "timed out")

    assert len(play_batch(match_of(recover=True).batch(range(500)), Hung()).rotations) == 4
