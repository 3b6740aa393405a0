"""Naming the game for `rummy analyze` and `rummy hint`. The review is tested in tests/coach."""

from helpers import POOR_HAND, WINNING_HAND, deal_text, rummy, rummy_json
from rummy_cli.storage.data_folder import new_save_path


def save_as(monkeypatch, player, turn):
    monkeypatch.setenv("RUMMY_PLAYER", player)
    path = new_save_path()
    path.parent.mkdir(parents=True)
    path.write_text(deal_text(WINNING_HAND, POOR_HAND, kinds=["human", "hard"], moves=[turn]))
    monkeypatch.delenv("RUMMY_PLAYER")


def test_last_and_a_number_name_a_game_of_the_chosen_player(monkeypatch):
    save_as(monkeypatch, "Ann", "1: take")
    save_as(monkeypatch, "Bo", "1: draw; discard 7s")
    for word in ("last", "1"):
        for player, played, mover in (("ann", "take Kc", 1), ("bo", "draw", 2)):
            first, *_ = rummy_json("analyze", word, "--player", player)["decisions"]
            assert first["played"] == played
            assert rummy_json("hint", word, "--player", player)["seat"] == mover
    for command in ("analyze", "hint"):
        done = rummy(command, "last")
        assert done.returncode == 1 and "no saved game" in done.stderr.lower()
