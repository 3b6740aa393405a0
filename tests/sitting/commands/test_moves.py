"""The commands that make moves and take them back."""

from pathlib import Path

import pytest

from helpers import POOR_HAND, WINNING_HAND, deal_file, rummy
from helpers.seated import seated_at, seated_with
from helpers.sittings import WIN, saved_games
from rummy_cli.engine.bitset import card_name
from rummy_cli.notation.marks import unmarked
from rummy_cli.notation.parser import read_cards
from rummy_cli.sitting import events
from rummy_cli.sitting.audience import Audience
from rummy_cli.sitting.waits import Awaited


@pytest.mark.parametrize("strictness", [None, "usual"])
@pytest.mark.parametrize("answer", ["yes", "no", "", "quit"])
def test_a_lone_card_that_could_be_laid_gets_one_question(sit, strictness, answer):
    table = sit(strictness=strictness)
    said = table.type("d; Qs; score")
    asked = {None: "You could meld Qd Qh Qs. Discard Qs anyway?", "usual": "discard Qs: play it"}
    assert unmarked(table.waiting.question).startswith(asked[strictness])
    assert ("Tutor:" in said and "goes rummy" in said) == bool(strictness)
    said = table.type(answer)
    assert table.waiting.kind is Awaited.MOVE
    if answer == "yes":
        assert said.startswith("You: discard Qs") and said.endswith("You: 0, Normal: 0.")
    else:
        assert said == "Not played."


def test_takeback_goes_back_one_decision_at_a_time_and_the_same_cards_come(sit, home):
    table = sit(rules="target=500")
    assert "nothing to take back" in table.type("takeback")
    table.type("d; x 8h", "d; m; 2h", "")
    second_deal, steps = table.scene.hand, []
    for words in ("takeback", "take it back", "b", "take back"):
        steps.append(table.type(words).removeprefix("Taken back: ").partition(".")[0])
        (saved,) = saved_games(home)
        assert saved.rounds[-1].table.moves == table.scene.view.table.moves
        assert (saved.totals, saved.tags["assisted"]) == ((0, 0), "yes")
    melds = "meld 2s 3s 4s 5s; meld 7c 7h 7s; meld Qd Qh Qs"
    assert steps == [f"{melds}; discard 2h", "draw", "discard 8h", "draw"]
    assert sorted(table.scene.hand) == sorted(read_cards(WINNING_HAND))
    assert "Round 1" in table.type(f"score; {WIN}") and table.of_kind(events.RoundEnded)
    table.type("")
    assert sum(table.scene.hand) == sum(second_deal)


def test_a_hand_resumes_in_the_order_that_a_takeback_into_the_last_round_left(sit, home):
    table = sit(rules="target=500")
    while table.waiting.kind is Awaited.MOVE:  # It keeps each new card, until the bot is out.
        table.type("d")
        table.type(f"x {card_name(table.scene.hand[0])}")
    table.type("")
    assert "discard" in table.type("takeback")
    (saved,) = saved_games(home)
    assert seated_at(saved, Audience.ONE_SCREEN).scene.hand == table.scene.hand


def test_takeback_is_refused_between_people_and_in_what_was_typed_into_a_file():
    table = seated_with(WINNING_HAND, POOR_HAND)
    assert table.type("d", "takeback") == "a take-back is only for games against bots"
    path = Path(deal_file(WINNING_HAND, POOR_HAND, kinds=["human", "hard"], moves=["1: d"]))
    typed = path.read_text()
    done = rummy("--resume", path, input="x 8h; takeback; takeback")
    assert "that move was typed into the file" in done.stderr
    assert path.read_text() == f"{typed}x-assisted: yes\n"


def test_a_hand_that_was_arranged_resumes_in_its_order_after_a_takeback(sit, home):
    table = sit(rules="target=500")
    table.type("d; x 2s", "d; move 3s last", "takeback", "takeback")
    (saved,) = saved_games(home)
    assert seated_at(saved, Audience.ONE_SCREEN).scene.hand == table.scene.hand
