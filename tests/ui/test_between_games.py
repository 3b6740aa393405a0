"""Staying at the table, and how it looks."""

import re
from pathlib import Path

from helpers import POOR_HAND, WINNING_HAND, deal_file, rummy, rummy_json
from helpers.terminal import Terminal
from rummy_cli.engine.players import Kind
from rummy_cli.sitting.new_games import following_game, same_again
from rummy_cli.storage.record import NullRecord
from rummy_cli.transcript.reader import read_file


def saved_games(home):
    paths = sorted((home / "games").iterdir(), key=lambda path: path.stat().st_mtime_ns)
    return [read_file(path).game for path in paths]


def test_after_a_game_come_its_review_practice_and_another(home):
    with Terminal(
        "hard", "--from", deal_file(WINNING_HAND, POOR_HAND), "--name", "Ann"
    ) as terminal:
        terminal.at_prompt()
        assert "rummy learn" in terminal.text
        terminal.type("d; m; 8h")
        terminal.sees("Ann wins the game", "again, review, practice")
        terminal.type("review")
        terminal.sees("Ann won and made no mistake")
        terminal.type("practice")
        terminal.at_prompt("skip")
        terminal.type("quit")
        terminal.type("again")
        terminal.at_prompt("d: draw from the stock")
    first, second = saved_games(home)
    assert second.players == first.players and (first.winner, second.winner) == (0, None)
    assert rummy_json("stats")["played"] == 1


def test_a_review_quotes_the_lines_of_the_file_as_it_was_typed():
    deal = Path(deal_file(WINNING_HAND, POOR_HAND, kinds=["human", "normal"], stock="8h Kh 9s"))
    deal.write_text("# Friday\n" * 20 + deal.read_text())
    with Terminal("--resume", deal, "--seed", 1) as terminal:
        terminal.at_prompt()
        terminal.type("d; x 8h; d; m; 9s")
        terminal.sees("again, review, practice")
        terminal.type("review")
        line = rummy_json("analyze", deal)["decisions"][1]["line"]
        terminal.sees(f"Round 1, turn 1 (line {line})")


def test_new_in_a_script_is_repeatable_and_leaves_the_save_alone():
    script = "d; new easy easy block; d\nhand"
    first = rummy("hard", "--seed", 1, "--save", "g.rummy", input=script)
    assert first.returncode == 0 and re.search(r"Your hand:( \w+){8}\n", first.stdout)
    assert first.stdout == rummy("hard", "--seed", 1, input=script).stdout
    assert len(read_file("g.rummy").game.players) == 2


def test_playing_again_never_runs_the_code_that_a_file_names():
    Path("evil.py").write_text("open('ran', 'w')")
    deal = deal_file(WINNING_HAND, POOR_HAND, kinds=["human", "evil.py:Bot"])
    last = read_file(deal).game
    Path(deal).write_text(Path(deal).read_text().replace("East", "Bot"))  # No name to keep.
    done = rummy("easy", "--resume", deal, input="new club")
    assert done.returncode == 0 and "Easy" in done.stdout and not Path("ran").exists()
    again = following_game(same_again(last), last, [Kind("easy")], NullRecord()).game
    assert again.players[1] == ("East", Kind("easy"))


def test_the_first_dealer_can_be_chosen_and_the_cards_stay_the_same():
    for dealer in (1, 3):
        rummy("hard", "easy", "--seed", 4, "--dealer", dealer, "--save", f"{dealer}.rummy")
    first, usual = (read_file(f"{dealer}.rummy").game.rounds[0] for dealer in (1, 3))
    assert (first.deal().dealer, first.table.events()[0].seat) == (0, 1)
    assert first.deal().hands == usual.deal().hands
    refused = rummy("hard", "--dealer", 3)
    assert refused.returncode == 2 and "a seat from 1 to 2" in refused.stderr


def test_a_whole_game_by_mouse():
    with Terminal("hard", "--keys", "--from", deal_file(WINNING_HAND, POOR_HAND)) as terminal:
        terminal.click("[Discard]")
        terminal.sees("Draw first")
        terminal.click("Stock")
        terminal.sees("new")
        terminal.click("[Lay off]")
        terminal.sees("Click a card first")
        terminal.click("[Hint]")
        terminal.sees("This goes rummy")
        terminal.click("[Meld]")
        terminal.sees("3: ")
        terminal.click("[Discard]")
        terminal.sees("You win the game")
        terminal.click("[Again]")
        terminal.sees("no melds yet", "[Sort]")


def test_plain_tells_the_game_in_sentences():
    done = rummy(
        "hard", "--plain", "--from", deal_file(WINNING_HAND, POOR_HAND), input="d\nm 777\nm; 8h"
    )
    lines = done.stdout.splitlines()
    assert lines[:5] == [
        "Round 1, game to 100.",
        "You have 0 points.",
        "Hard has 0 points and 10 cards.",
        "The stock has 31 cards.",
        "The top discard is king of clubs.",
    ]
    assert "Meld 1 is 7 of clubs, 7 of hearts, 7 of spades." in lines
    assert lines.count("Round 1, game to 100.") == 1 and "You have 128 points in all." in lines
    assert not re.search(r"[|+]|--", done.stdout)


def test_plain_tells_the_whole_table_when_it_is_asked_for():
    done = rummy("hard", "--plain", "--seed", 1, input="d; table")
    assert done.stdout.count("Round 1, game to 100.") == 2


def test_plain_and_four_colours_are_remembered_until_switched_off():
    deal = deal_file(WINNING_HAND, POOR_HAND)
    with Terminal("hard", "--from", deal, "--plain", "--four-colour") as terminal:
        terminal.sees("king of clubs")
    with Terminal("hard", "--from", deal) as terminal:
        terminal.sees("The top discard is king of clubs.", "d: draw from the stock")
    assert "+- Your hand" in rummy("hard", "--from", deal).stdout  # A script is as it was.
    with Terminal("hard", "--from", deal, "--no-plain") as terminal:
        terminal.at_prompt()
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    colours = {cell.data: cell.fg for cell in cells if cell.data in "♣♦♥♠"}
    assert colours == {"♣": "green", "♦": "brightblue", "♥": "red", "♠": "default"}
