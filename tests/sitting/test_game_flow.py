"""The flow of one game: saving, dealing, and handing the screen over."""

from pathlib import Path

from helpers import WINNING_HAND, rummy
from helpers.seated import seated_with
from helpers.sittings import WIN, kinds_of, saved_games
from rummy_cli.engine.bitset import card_name
from rummy_cli.sitting import events
from rummy_cli.sitting.audience import Audience
from rummy_cli.sitting.waits import Awaited
from rummy_cli.transcript.writer import game_text


def awaited(table):
    return table.waiting.kind, table.waiting.seat, table.waiting.question


def test_every_move_is_saved_before_it_is_told(sit, home):
    table = sit()
    table.connection.send("d; x 8h")
    for event in table.connection.events():
        if isinstance(event, events.Moved):
            assert saved_games(home)[0].rounds[0].table.moves[-1].kind == event.moves[-1].move.kind
    assert len(saved_games(home)[0].rounds[0].table.moves) == 4


def test_the_next_deal_waits_and_what_was_typed_ahead_is_dropped(sit, home):
    table = sit(rules="target=500")
    table.type(f"{WIN}; d")
    assert (table.waiting.kind, table.waiting.may_skip) == (Awaited.NEXT_DEAL, True)
    assert len(saved_games(home)[0].rounds) == 1
    table.type("")
    assert kinds_of(table) == "Dealt" + " Moved" * len(table.scene.story) + " Shown"
    assert not table.scene.view.has_drawn
    assert table.type("score").splitlines() == [
        "Round 1: You +128 (rummy)",
        "Left in hand after round 1: Normal Ac Ad 3c 5c 6h 9c 9d Jc Jd Kd.",
        "Round 2, game to 500. You: 128, Normal: 0.",
    ]


def test_two_people_at_one_screen_hand_it_over(sit):
    table = sit("human", "target=500", names=["Ann", "Bo"])
    assert awaited(table) == (Awaited.HAND_OVER, 0, "Ann's hand")
    assert not table.of_kind(events.Shown)
    said = table.type("", "d; x 2s; d")
    assert said.startswith("Ann: draw\nAnn: discard 2s\nit is Bo's turn now")
    assert awaited(table) == (Awaited.HAND_OVER, 1, "Bo's hand")
    assert not table.of_kind(events.Shown)
    table.type("")
    assert table.scene.view.seat == 2 and not table.scene.view.has_drawn


def test_a_new_deal_is_handed_over_even_to_whoever_moved_last():
    table = seated_with("", WINNING_HAND, rules="target=500", audience=Audience.ONE_SCREEN)
    table.type("", "d; x 8h", "", "d; m; x 10h", "")
    assert awaited(table) == (Awaited.HAND_OVER, 1, "East's hand")
    assert table.type("quit") == "" and table.is_over


def test_bots_moves_on_a_shared_screen_show_nobodys_hand(sit):
    table = sit("hard human")
    table.type("", "d")
    table.type(f"x {table.scene.view.hand[0]}")
    scenes = [each.scene for each in table.of_kind(events.Moved)]
    assert len(scenes) >= 3 and not any(scene.hand or scene.view.hand_bits for scene in scenes)


def test_a_new_deal_is_saved_before_anybody_moves_in_it(sit, home):
    table = sit("human", "target=500")
    table.type("", WIN, "")
    assert awaited(table) == (Awaited.HAND_OVER, 1, "Player 2's hand")
    assert [len(each.moves()) for each in saved_games(home)[0].rounds] == [5, 0]


def test_a_reshuffle_is_told_at_the_table_and_in_a_replay():
    table, told = seated_with("", ""), ""
    for _ in range(32):
        told += table.type("d")
        told += table.type(f"x {card_name(table.game.view(table.game.table.turn).drawn)}")
    Path("g.rummy").write_text(game_text(table.game.state))
    assert told.count("shuffled") == 1 == rummy("replay", "g.rummy").stdout.count("shuffled")
