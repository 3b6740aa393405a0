"""The drawing of the table, hand order and completion, without a terminal."""

import io
from itertools import islice
from types import SimpleNamespace

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.output.vt100 import Vt100_Output

from helpers import POOR_HAND, WINNING_HAND, position, random_positions
from helpers.seated import seated_with
from rummy_cli.engine.bitset import DECK, card_name, single_cards
from rummy_cli.engine.players import HUMAN, Player
from rummy_cli.sitting.events import Refused, Scene
from rummy_cli.sitting.policy import Tutor
from rummy_cli.ui.drawing import console as console_module
from rummy_cli.ui.drawing.console import STYLES, Console
from rummy_cli.ui.drawing.frame import draw_table
from rummy_cli.ui.drawing.styled_text import Span, width_of
from rummy_cli.ui.prompt.completion import completions
from rummy_cli.ui.prompt.line_editor import toolbar_text


def session_for(*hands, commands="", **options):
    session = seated_with(*hands, **options)
    session.type(commands)
    assert not session.of_kind(Refused)
    return session


def toolbar(session):
    return toolbar_text(session.waiting.cues, 79)


def drawn(session, width=79):
    return ["".join(span.text for span in line) for line in draw_table(session.scene, width)]


def hand_of(session):
    return " ".join(map(card_name, session.scene.hand))


@pytest.mark.parametrize("width", [39, 59, 60, 79, 100])
@pytest.mark.parametrize("seed", range(4))
def test_the_frame_is_square_and_hides_hidden_cards(seed, width):
    for loop in islice(random_positions(seed), 0, 300, 7):
        game, current = loop.game, loop.game.rounds[-1]
        game.players[0] = Player("山田\x1b[31m太郎 e\u0301 with a very long name", HUMAN)
        hand = single_cards(current.hands()[0])
        lines = draw_table(Scene(current.views[0], game.names(), hand), width)
        assert {width_of(line) for line in lines} == {width}
        shown = {span.text for line in lines for span in line if "card" in span.style}
        hidden = single_cards(current.views[0].unseen())
        assert shown.isdisjoint(map(card_name, hidden))
        assert shown >= set(map(card_name, hand + single_cards(current.table.melded)))


def test_six_players_and_a_full_table_leave_room_for_five_turns_and_the_prompt():
    hands = ["A-6c", "8-Kc", "A-6d", "8-Kd", "8-Kh", "8-10s Qs Ks 2h"]
    turns = ["1: draw Ah; meld A-3c; meld 4-6c; discard Ah"]
    view = position(*hands, upcard="7c", stock="Ah", moves=turns).views[0]
    view.table.melds[:] = [sum(single_cards(DECK)[n : n + 3]) for n in range(8, 38, 3)]
    assert len(draw_table(Scene(view, list("ABCDEF"), []), 79)) + 5 + 2 <= 24


def test_the_frames_show_melds_that_can_be_laid_together():
    session = session_for("3c 5c 7d 8d 2h 8h 8s 9s 10s Js", "", stock="Qs", commands="d; s")
    marks = [word for word in drawn(session)[-2].split("+") if word.isalpha()]
    assert marks == ["run"] * 4 + ["set"] * 3
    assert hand_of(session).startswith("9s 10s Js Qs 8d 8h 8s")
    session = session_for("3c 5c 7d 8d 2h 8h 8s 9s 10s Kd", "", stock="Qh", commands="d; s")
    assert [word for word in drawn(session)[-2].split("+") if word.isalpha()] == ["run"] * 3


def test_marks_survive_without_colour():
    lines = drawn(session_for(WINNING_HAND, POOR_HAND, commands="d;m 2-4s"))
    assert lines[-4:-1] == [
        "| +---+ +---+ +---+ +---+ +---+ +---+ +---+ +new+".ljust(78) + "|",
        "| |5s | |7c | |7h | |7s | |Qd | |Qh | |Qs | |8h |".ljust(78) + "|",
        "| +fit+ +set+ +set+ +set+ +set+ +set+ +set+ +---+".ljust(78) + "|",
    ]


def test_the_piles_stand_beside_the_melds_or_above_the_hand():
    session = session_for(WINNING_HAND, POOR_HAND, commands="t;m 7c 7h 7s;x 2s")
    assert any("Stock" in line and "Melds" in line for line in drawn(session))
    narrow = drawn(session, 39)
    piles = next(row for row, line in enumerate(narrow) if "Stock [31]   Discard [2s]" in line)
    assert "hand" in narrow[piles + 1] and "took Kc" in narrow[1]


@pytest.mark.parametrize(
    ("commands", "order"),
    [
        ("sort", "7c 7h 7s Ad 2s 3d 5h 9c Jd Kh"),
        ("d", "7c 7h 7s Ad 2s 3d 5h 9c Jd Kh 8h"),
        ("sort suit;d", "7c 9c Ad 3d Jd 5h 7h 8h Kh 2s 7s"),
        ("s rank;d", "Ad 2s 3d 5h 7c 7h 7s 8h 9c Jd Kh"),
        ("move Kh 1;move 7c after 2s;move 7h last;d", "Kh 7s Ad 2s 7c 3d 5h 9c Jd 7h 8h"),
        ("move 7h right;d;m;undo", "7c 7s 7h Ad 2s 3d 5h 9c Jd Kh 8h"),
    ],
)
def test_the_order_stays(commands, order):
    assert hand_of(session_for("Kh 7s Ad 2s 7c 3d 5h 9c Jd 7h", "", commands=commands)) == order


@pytest.mark.parametrize(
    ("commands", "typed", "offered"),
    [
        ("", "d", "draw daily"),
        ("", "u", ""),
        ("d", "d", "discard daily"),
        ("d", "la", ""),
        ("d", "m 7s ", "7c 7h"),
        ("d", "sort; meld q", "Qd Qh Qs"),
        ("t", "x k", ""),
        ("d;m 2-4s", "l ", "5s"),
        ("d;m 2-4s", "l 5s on ", "1"),
        ("d", "sort r", "rank"),
    ],
)
def test_completion_offers_only_what_is_legal(commands, typed, offered):
    session = session_for(WINNING_HAND, POOR_HAND, commands=commands)
    assert completions(session.scene, typed) == offered.split()


@pytest.mark.parametrize(
    ("commands", "advice"),
    [("", "take Kc"), ("d", "go out"), ("d;m", "Type 8h"), ("d;x 8h;d", "like Kd")],
)
def test_the_toolbar_says_what_to_do_next(commands, advice):
    assert advice in toolbar(session_for(WINNING_HAND, POOR_HAND, commands=commands))


def test_with_the_tutor_on_the_toolbar_urges_no_play():
    session = session_for(WINNING_HAND, POOR_HAND, commands="d;x 8h;d", policy=Tutor)
    assert toolbar(session) == "Type a card to discard it   hint: what to lay or keep   help"


def test_each_player_s_own_total_and_cards_are_shown():
    session = session_for(WINNING_HAND, POOR_HAND, rules="target=500", commands="d;m;x 8h;d")
    assert [line.strip("| ").split() for line in drawn(session)[1:3]] == [
        ["North", "10", "cards", "128", "pts"],
        [">", "East", "11", "cards", "0", "pts"],
    ]


def test_windows_is_given_the_same_colours_through_prompt_toolkit(monkeypatch, capsys):
    pyte = pytest.importorskip("pyte")
    console, written = Console(), io.StringIO()
    monkeypatch.setattr(Console, "colour", True)
    lines = [[Span("x", style) for style in STYLES], [Span("Kh", "card red bold")]]
    console.show(lines)
    with create_app_session(output=Vt100_Output(written, lambda: Size(24, 80))):
        monkeypatch.setattr(console_module, "sys", SimpleNamespace(platform="win32"))
        console.show(lines)
    screens = [pyte.Screen(10, 3), pyte.Screen(10, 3)]
    pyte.Stream(screens[0]).feed(capsys.readouterr().out.replace("\n", "\r\n"))
    pyte.Stream(screens[1]).feed(written.getvalue())
    assert screens[0].buffer == screens[1].buffer and screens[1].buffer[1][0].fg == "red"
