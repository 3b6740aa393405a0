"""The options that several commands share."""

from helpers import POOR_HAND, WINNING_HAND, deal_file, rummy, rummy_json
from helpers.terminal import Terminal


def test_a_second_rules_option_takes_the_place_of_the_first_with_a_warning():
    done = rummy("--rules", "club", "--rules", "target=50", "--save", "g.rummy")
    assert "only the last --rules counts" in done.stderr and "club,target=50" in done.stderr
    assert rummy_json("replay", "g.rummy")["rules"] == "standard target=50"


def test_a_player_has_seat_one_their_own_record_and_their_own_last_game(home):
    deal = deal_file(WINNING_HAND, POOR_HAND)
    with Terminal("hard", "--from", deal, "--player", "Ann Lee") as terminal:
        terminal.sees("Ann Lee is a new player")
        terminal.at_prompt()
        terminal.type("d; m; 8h")
        terminal.sees("Ann Lee wins the game")
        terminal.leave_the_table()
        terminal.sees("rummy analyze last --player 'Ann Lee'")
    assert rummy_json("stats", "--player", "ANN LEE")["won"] == 1
    assert rummy_json("stats")["played"] == 0 and not (home / "games").exists()
    for word in ("last", "1"):
        done = rummy("easy", "--from", word, "--player", "ann lee", "--name", "Bo", input="hand")
        assert "Bo's hand" in done.stdout and "2s 3s 4s 5s" in done.stdout
    assert "no saved game yet" in rummy("easy", "--from", "last").stderr
