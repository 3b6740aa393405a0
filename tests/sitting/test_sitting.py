"""Game after game, with reviews and puzzles between them."""

import os
from pathlib import Path

import pytest

from helpers.seated import text_of
from helpers.sittings import WIN, kinds_of, results, saved_games
from rummy_cli.sitting import events
from rummy_cli.sitting.waits import Awaited
from rummy_cli.storage.record import Record


def test_a_game_from_the_welcome_to_the_farewell(sit):
    table = sit()
    assert kinds_of(table) == "Dealt Shown Welcomed KeysOffered Suggested"
    assert table.waiting.kind is Awaited.MOVE
    assert (
        table.type("d; x 8h") == "You: draw 8h\nYou: discard 8h\nNormal: draw\nNormal: discard 10h"
    )
    assert kinds_of(table) == "Moved Moved Moved Moved Shown"
    moved = table.of_kind(events.Moved)
    assert [each.by_bot for each in moved] == [False, False, True, True]
    assert [each.scene.view.table.hands[1].size for each in moved] == [10, 10, 11, 10]
    assert table.type("d; m; 2h").splitlines()[-2:] == [
        "You win the game in 1 round. You: 128, Normal: 0.",
        "Not rated: its deals were not fresh, as with --seed or --from.",
    ]
    assert kinds_of(table) == "Moved Moved Moved RoundEnded GameEnded Aside"
    assert table.waiting.kind is Awaited.NEXT_GAME and results() == [("normal", True, False)]
    assert table.type("").endswith("rummy analyze last") and table.is_over
    assert kinds_of(sit()) == "Dealt Shown Suggested"


def test_leaving_at_the_score_sheet_deals_nothing_and_the_game_is_mentioned_later(sit, home):
    table = sit(rules="target=500")
    assert table.type(WIN, "quit") == "Saved. To continue: rummy play --resume"
    assert len(saved_games(home)[0].rounds) == 1
    reminder = sit().of_kind(events.Suggested)[0]
    assert reminder.line("") == "Unfinished game (You: 128, Normal: 0). Type resume."


def test_after_a_game_come_its_review_practice_and_another(sit, home):
    table = sit("hard", names=["Ann"])
    assert table.type(WIN, "what?").startswith("the game is over. again: a rematch")
    table.type("review")
    assert kinds_of(table) == "Reviewed"
    assert table.events[0].review.seat(0).decisions == 2
    assert "No mistake of yours is waiting" in table.type("practice")
    table.type("quit")
    assert kinds_of(table) == "Dealt Moved RoundEnded GameEnded"
    assert table.waiting.kind is Awaited.NEXT_GAME
    assert table.type("again") == ""
    first, second = saved_games(home)
    assert second.players == first.players and (first.winner, second.winner) == (0, None)
    assert second.names() == ["Ann", "Hard"] and results() == [("hard", True, False)]


def test_practice_after_a_game_begins_with_its_own_mistakes_and_uses_the_last_save(sit):
    table = sit()
    table.type("save copy.rummy; d; x 8h; d; m; 2h")
    table.type("practice")
    for _ in range(5):
        table.type("skip", "")
    said = text_of(table.log)
    assert said.count("from a saved game") == said.count("No mistake of yours is waiting") == 1
    assert said.index("from a saved game") < said.index("No mistake of yours is waiting")
    (own,) = [each for each in Record(pytest.fail).puzzles() if each.path]
    assert Path(os.fsdecode(own.path)).name == "copy.rummy"


@pytest.mark.parametrize(
    ("strictness", "line", "is_told"),
    [("usual", "rival", True), ("usual", "again", False), (None, "rival", False)],
)
def test_a_tutor_is_said_to_leave_only_if_one_does(sit, strictness, line, is_told):
    assert ("The tutor has left" in sit(strictness=strictness).type(WIN, line)) == is_told
