"""`play --json`, in which a program is the player."""

import json
import subprocess

import pytest

from helpers import COMMAND, POOR_HAND, WINNING_HAND, deal_file, rummy, rummy_json


def messages(done):
    return list(map(json.loads, done.stdout.splitlines()))


def test_a_program_plays_a_whole_game_with_no_timeouts(home):
    command = [*COMMAND, "play", "hard", "--json", "--seed", "4", "--save", "g.rummy"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as game:
        told = []
        for message in map(json.loads, game.stdout):
            told.append(message)
            if message["type"] == "choose":
                legal = message["view"]["legal_moves"]
                print(legal[0], file=game.stdin, flush=True)
    saved = rummy_json("replay", "g.rummy")
    assert game.returncode == 0 and (told[0]["type"], told[0]["seat"]) == ("start", 1)
    assert told[-1] == {"type": "end", "winner": saved["winner"], "totals": saved["totals"]}
    points = [each["points"] for each in told if each["type"] == "round"]
    assert points == [each["points"] for each in saved["rounds"]] and not home.exists()


@pytest.mark.parametrize("line", ["", "hint", "discard 2s", "draw 8h", "x" * 30_000])
def test_a_refused_line_gets_an_error_and_the_same_question(line):
    deal = deal_file(WINNING_HAND, POOR_HAND)
    done = rummy("normal", "--json", "--from", deal, input=f"{line}\ndraw\n")
    _, asked, error, again, after_draw = messages(done)
    assert error["type"] == "error" and asked == again and after_draw["view"]["has_drawn"]
    assert done.returncode == 0 and not any(
        f'"{card}"' in done.stdout for card in POOR_HAND.split()
    )


def test_only_one_seat_is_the_program_s():
    done = rummy("human", "--json")
    assert (done.returncode, done.stdout) == (2, "")
