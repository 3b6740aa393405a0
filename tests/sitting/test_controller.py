"""Whole sittings on the controller, with no terminal."""

import os
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from helpers import POOR_HAND, WINNING_HAND, deal_file, rummy, rummy_json
from helpers.seated import Seated, seated_at, seated_with
from rummy_cli.engine.bitset import card_name
from rummy_cli.engine.players import Kind
from rummy_cli.notation.house_rules import parse_rules, rules_text
from rummy_cli.notation.marks import MARKED_CARD, unmarked
from rummy_cli.notation.parser import read_cards
from rummy_cli.sitting import events
from rummy_cli.sitting.audience import Audience
from rummy_cli.sitting.new_games import GameOptions, new_game, opening_remarks, taken_over
from rummy_cli.sitting.policy import Policy, Tutor
from rummy_cli.sitting.sitting import Sitting
from rummy_cli.sitting.waits import Awaited
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.data_folder import new_save_path
from rummy_cli.storage.record import PlayRecord, Record
from rummy_cli.transcript.reader import read_file

WIN = "d; m; 8h"


@pytest.fixture
def sit():
    """A sitting as `rummy play` begins one. Seat 1 can go rummy after its first draw."""
    with closing(Autosave(PlayRecord())) as autosave:

        def sit(seats="normal", rules="", policy=Policy, audience=Audience.ONE_SCREEN, names=()):
            kinds = list(map(Kind, seats.split()))
            deal = deal_file(WINNING_HAND, POOR_HAND) if len(kinds) == 1 else None
            asked = GameOptions(kinds, names, parse_rules(rules), None, 1, deal)
            loop = new_game(asked, autosave.record)
            autosave.close()
            autosave.add(new_save_path())
            remarks = opening_remarks(asked, loop.game.rules, autosave)
            return Seated(partial(Sitting(autosave, kinds, policy, remarks).play, loop), audience)

        yield sit


def kinds_of(table):
    told = [each for each in table.events if getattr(each, "lines", True)]
    return " ".join(type(each).__name__ for each in told)


def saved_games(home):
    paths = sorted((home / "games").iterdir(), key=lambda path: path.stat().st_mtime_ns)
    return [read_file(path).game for path in paths]


def results():
    return [(each.level, each.won, each.assisted) for each in Record(pytest.fail).results()]


def test_a_game_from_the_welcome_to_the_farewell(sit):
    table = sit()
    assert kinds_of(table) == "Welcomed Dealt Shown" and table.waiting.kind is Awaited.MOVE
    assert (
        table.type("d; x 8h") == "You: draw 8h\nYou: discard 8h\nNormal: draw\nNormal: discard 10h"
    )
    assert kinds_of(table) == "Moved Moved Thinking Moved Thinking Moved Shown"
    moved = table.of_kind(events.Moved)
    assert [each.by_bot for each in moved] == [False, False, True, True]
    assert [each.scene.view.table.hands[1].size for each in moved] == [10, 10, 11, 10]
    assert table.type("d; m; 2h").splitlines()[-2:] == [
        "You win the game in 1 round. You: 128, Normal: 0.",
        "Not rated: its deals were not fresh, as with --seed or --from.",
    ]
    assert kinds_of(table) == "Moved Moved Moved RoundEnded GameEnded Said"
    assert table.waiting.kind is Awaited.NEXT_GAME and results() == [("normal", True, False)]
    assert table.type("").endswith("rummy analyze last") and table.is_over
    assert kinds_of(sit()) == "Dealt Shown"


def test_every_move_is_saved_before_it_is_told(sit, home):
    table = sit()
    for event in table.table.send(0, "d; x 8h"):
        if isinstance(event, events.Moved):
            assert saved_games(home)[0].rounds[0].table.moves[-1].kind == event.moves[-1].move.kind
    assert len(saved_games(home)[0].rounds[0].table.moves) == 4


def test_the_next_deal_waits_and_what_was_typed_ahead_is_dropped(sit, home):
    table = sit(rules="target=500")
    table.type(f"{WIN}; d")
    assert (table.waiting.kind, table.waiting.may_skip) == (Awaited.NEXT_DEAL, True)
    assert len(saved_games(home)[0].rounds) == 1
    table.type("")
    assert kinds_of(table) == "Dealt" + " Thinking Moved" * len(table.scene.story) + " Shown"
    assert not table.scene.view.has_drawn
    assert table.type("score") == "Round 2, game to 500. You: 128, Normal: 0."


def test_leaving_at_the_score_sheet_deals_nothing_and_the_game_is_mentioned_later(sit, home):
    table = sit(rules="target=500")
    assert table.type(WIN, "quit") == "Saved. To continue: rummy play --resume "
    assert len(saved_games(home)[0].rounds) == 1
    assert "Unfinished game (You: 128, Normal: 0): rummy play --resume" in sit().text()


def test_after_a_game_come_its_review_practice_and_another(sit, home):
    table = sit("hard", names=["Ann"])
    assert table.type(WIN, "what?").startswith("again is a rematch")
    table.type("review")
    assert kinds_of(table) == "LeftGame Reviewed BackToGame"
    assert table.events[1].review.seat(0).decisions == 2
    assert "Puzzle 1, from a game between bots" in table.type("practice")
    table.type("quit")
    assert kinds_of(table) == "BackToGame" and table.waiting.kind is Awaited.NEXT_GAME
    assert table.type("again") == ""
    first, second = saved_games(home)
    assert second.players == first.players and (first.winner, second.winner) == (0, None)
    assert second.names() == ["Ann", "Hard"] and results() == [("hard", True, False)]


def test_practice_after_a_game_begins_with_its_own_mistakes_and_uses_the_last_save(sit):
    table = sit()
    table.type("save copy.rummy; d; x 8h; d; m; 2h")
    assert "Puzzle 1, from a saved game" in table.type("practice")
    assert table.type("skip", "").count("No mistake of yours is waiting") == 1
    assert "No mistake of yours" not in table.type("skip", "")
    assert Path(os.fsdecode(Record(pytest.fail).puzzles()[0].path)).name == "copy.rummy"


def test_new_leaves_the_game_saved_and_a_bare_new_offers_a_menu(sit, home):
    table = sit()
    assert "did you mean hard?" in table.type("d; new hrad")
    assert "The game that you left is saved" in table.type("new hard easy club")
    table.type("new")
    assert table.waiting.question == "How many opponents, 1 to 5? [2]"
    assert table.type("6") == table.type("0") == "type a number from 1 to 5"
    assert "4. expert: has learned the game" in table.type("three")
    assert table.waiting.question == "Levels, one for all or one each? [normal normal normal]"
    assert table.type("1 2") == "name one level for all 3, or one for each"
    assert "4. block" in table.type("3", "1")
    assert "did you mean block?" in table.type("blcok")
    table.type("4", "")
    games = saved_games(home)
    opponents = [" ".join(kind.text for _, kind in game.players[1:]) for game in games]
    assert opponents == ["normal", "hard easy", "easy easy easy"]
    assert games[0].rounds[0].table.has_drawn and games[2].rules == parse_rules("block")
    assert Record(pytest.fail).settings()["opponents"] == "easy easy easy"


def test_the_menu_offers_one_opponent_and_the_last_rules(sit):
    table = sit("hard easy", "club")
    table.type("new", "1", "")
    assert table.waiting.question == "Rules? [club]"
    table.type("", "")
    assert table.scene.names == ["You", "Normal"]


@pytest.mark.parametrize("answers", [["q"], ["", "quit"], ["", "", "exit"], ["", "", "", "q"]])
def test_backing_out_of_the_menu_returns_to_the_game(sit, home, answers):
    table = sit()
    table.type("d; new", *answers)
    assert table.scene.view.has_drawn and table.waiting.kind is Awaited.MOVE
    assert kinds_of(table) == "BackToGame Dealt Moved Shown" and len(saved_games(home)) == 1


@pytest.mark.parametrize(
    ("lines", "rules"),
    [
        (["new target=250"], "club target=250"),
        (["new hard"], "club target=50"),
        (["new block"], "block target=100"),
        (["new standard ace=high"], "standard ace=high target=100"),
        (["new", "", "", "", ""], "club target=50"),
        (["new", "", "", "ace=high", ""], "club ace=high target=50"),
    ],
)
def test_new_changes_only_the_rules_that_it_names_unless_it_names_a_preset(sit, home, lines, rules):
    table = sit(rules="club target=50")
    table.type(*lines)
    assert rules_text(table.scene.view.rules) == rules and len(saved_games(home)) == 2


@pytest.mark.parametrize(
    ("typed", "file", "leaves"),
    [
        ("save as g.rummy", "g.rummy", False),
        ("Please save the game to Mine", "Mine", False),
        ("save g.rummy and quit", "g.rummy", True),
        ('save "and quit"', "and quit", False),
        ("save my game.rummy", "my game.rummy", False),
        ("save total.rummy", "total.rummy", False),
        ("save and quit", None, True),
        ("please save", None, False),
        ("save game now", None, False),
        ("save this for later", None, False),
    ],
)
def test_save_does_what_was_meant(sit, typed, file, leaves):
    table = sit()
    table.type(typed)
    made = {path.name for path in Path().iterdir()} - {"home", "deal.rummy"}
    assert (made, table.is_over) == ({file} - {None}, leaves)
    assert bool(table.of_kind(events.Refused)) == typed.endswith("later")


@pytest.mark.parametrize("policy", [Policy, Tutor])
@pytest.mark.parametrize("answer", ["yes", "no", "", "quit"])
def test_a_lone_card_that_could_be_laid_gets_one_question(sit, policy, answer):
    table = sit(policy=policy)
    said = table.type("d; Qs; score")
    asked = {Policy: "You could meld Qd Qh Qs. Discard Qs anyway?", Tutor: "discard Qs: play it"}
    assert unmarked(table.waiting.question).startswith(asked[policy])
    assert ("Tutor:" in said and "goes rummy" in said) == (policy is Tutor)
    said = table.type(answer)
    assert table.waiting.kind is Awaited.MOVE
    if answer == "yes":
        assert said.startswith("You: discard Qs") and said.endswith("You: 0, Normal: 0.")
    else:
        assert said == "Not played."


def test_a_script_is_never_asked():
    table = seated_with(WINNING_HAND, POOR_HAND, policy=Tutor)
    said = table.type("d; Qs")
    assert "Tutor:" in said and said.endswith("North: discard Qs") and table.waiting.seat == 1


@pytest.mark.parametrize(
    ("policy", "line", "is_assisted"),
    [
        (Policy, "hint", True),
        (Policy, "hint take", True),
        (Policy, "hint 4d", False),  # It is refused.
        (Policy, "odds", False),
        (Tutor, "", True),
    ],
)
def test_a_hint_or_the_tutor_marks_the_game_as_assisted(sit, policy, line, is_assisted):
    sit(policy=policy).type(line, WIN)
    assert results() == [("normal", True, is_assisted)]


def test_a_refusal_stops_the_chain_and_offers_the_melds_that_a_card_fits():
    table = seated_with("5h 6s 7h 4s 4c 4d 5s 7s 8s Kh", "", stock="4h")
    table.type("d; m 4c 4d 4h; m 5-7s", "l 4s; x Kh")
    (refusal,) = table.events
    assert refusal.message.endswith("(done: nothing; stopped at: l 4s)")
    assert refusal.choices == ["layoff 4s on 1", "layoff 4s on 2"]
    assert "fits melds 1 and 2" in table.type("hint l 4s") and table.events[0].choices == []
    assert table.type("undo 3") == "undo takes nothing after it"
    assert table.type("undo") == "Taken back: meld 4c 4d 4h; meld 5s 6s 7s."


def test_only_cards_are_marked_as_cards():
    table = seated_with(WINNING_HAND, POOR_HAND)
    marked = {}
    for topic in ("tips", "set"):
        table.type(f"help {topic}")
        marked[topic] = MARKED_CARD.findall("".join(table.events[0].lines))
    assert marked == {"tips": [], "set": ["7s", "7h", "7c"]}


def test_two_people_at_one_screen_hand_it_over(sit):
    table = sit("human", "target=500", names=["Ann", "Bo"])
    assert table.waiting == events.Wait(Awaited.HAND_OVER, 0, "Ann's hand")
    assert not table.of_kind(events.Shown)
    said = table.type("", "d; x 2s; d")
    assert said.startswith("Ann: draw\nAnn: discard 2s\nit is Bo's turn now")
    assert table.waiting == events.Wait(Awaited.HAND_OVER, 1, "Bo's hand")
    assert not table.of_kind(events.Shown)
    table.type("")
    assert table.scene.view.seat == 2 and not table.scene.view.has_drawn


def test_a_new_deal_is_handed_over_even_to_whoever_moved_last():
    table = seated_with("", WINNING_HAND, rules="target=500", audience=Audience.ONE_SCREEN)
    table.type("", "d; x 8h", "", "d; m; x 10h", "")
    assert table.waiting == events.Wait(Awaited.HAND_OVER, 1, "East's hand")
    assert table.type("quit") == "" and table.is_over


def test_two_people_with_their_own_screens_are_each_told_only_their_own_cards(sit):
    table = sit("human", names=["Ann", "Bo"], audience=Audience.OWN_SCREENS)
    assert table.type("d", seat=1) == "it is Ann's turn now"
    table.type("d", seat=0)
    assert (table.text(0), table.text(1)) == ("Ann: draw 8h", "Ann: draw")
    table.type("sort rank; hand", seat=1)
    assert table.text(1) == "Your hand: Ac Ad 3c 5c 6h 9c 9d Jc Jd Kd" and table.text(0) == ""
    assert [each.seat for each in table.of_kind(events.Shown)] == [1]
    table.type("x 8h", seat=0)
    assert table.type("t; x Kd", seat=1) == "Bo: take 8h\nBo: discard Kd"
    assert "Ann: 124, Bo: 0.\nNot rated" in table.type("d; m; 10h", seat=0)
    assert table.type("sort", seat=1) == "no game is in play just now"
    shown = [each for each in table.log if isinstance(each, events.Shown)]
    assert all(each.scene.view.seat_index == each.seat for each in shown)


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


def test_bots_moves_on_a_shared_screen_show_nobodys_hand(sit):
    table = sit("hard human")
    table.type("", "d")
    table.type(f"x {table.scene.view.hand[0]}")
    scenes = [each.scene for each in table.of_kind(events.Moved)]
    assert len(scenes) >= 3 and not any(scene.hand or scene.view.hand_bits for scene in scenes)


def test_a_game_taken_over_keeps_its_later_deals_and_seats_hard_for_a_custom_bot():
    table = seated_with(WINNING_HAND, POOR_HAND, rules="target=500", kinds=["human"] * 2)
    table.type(WIN)
    recorded = table.game.state
    recorded.players[0] = recorded.players[0]._replace(kind=Kind("mine.py:Bot"))
    loop = taken_over(recorded, 0, 1, seat=1)
    assert [(name, kind.text) for name, kind in loop.game.players] == [
        ("Hard", "hard"),
        ("East", "human"),
    ]
    assert (loop.game.tags["assisted"], loop.game.tags["played-on"]) == ("yes", "1 1")
    loop.run()
    assert loop.game.rounds[1].deal().hands == recorded.rounds[1].deal().hands


def test_a_second_rules_option_takes_the_place_of_the_first_with_a_warning():
    done = rummy("--rules", "club", "--rules", "target=50", "--save", "g.rummy")
    assert "only the last --rules counts" in done.stderr and "club,target=50" in done.stderr
    assert rummy_json("replay", "g.rummy")["rules"] == "standard target=50"
