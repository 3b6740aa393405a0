"""The large table of key mode."""

import re
from dataclasses import replace
from itertools import islice

import pytest

from helpers import POOR_HAND, WINNING_HAND, bits, random_positions
from helpers.seated import seated_with
from rummy_cli.engine.bitset import DECK, card_name, single_cards
from rummy_cli.sitting.events import Moved, RoundEnded, Scene
from rummy_cli.ui.drawing.canvas import LARGE, Canvas
from rummy_cli.ui.drawing.card_table import draw_card_table
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.drawing.narration import score_sheet
from rummy_cli.ui.drawing.styled_text import cells
from rummy_cli.ui.screen.layout import draw_pause

NAMES = ["李小龍", "Zoe\u0308 with a very long name indeed", "\x1b[2J", "D", "E", "F"]


def text_of(lines):
    return ["".join(span.text for span in line) for line in lines]


def styled(lines, word):
    return "".join(span.text for line in lines for span in line if word in span.style.split())


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("size", [(79, 19), (99, 26), (159, 46)])
def test_it_fills_the_screen_and_every_card_that_may_be_seen_can_be_clicked(seed, size):
    for loop in islice(random_positions(seed), 0, 300, 23):
        view = loop.game.rounds[-1].mover_view()
        names, hand = NAMES[: len(loop.game.players)], single_cards(view.hand_bits)
        lines = draw_card_table(Scene(view, names, hand), Console(), *size)
        text = text_of(lines)
        assert list(map(cells, text)) == [size[0]] * size[1] and "\x1b" not in "".join(text)
        shown = set(re.findall(r"(?:10|[2-9AJQK])[cdhs]", "\n".join(text)))
        assert shown.isdisjoint(map(card_name, single_cards(view.unseen())))
        assert shown >= set(map(card_name, single_cards(view.table.melded)))
        targets = {span.target for line in lines for span in line}
        assert targets >= {("stock", 0), ("pile", 0), *(("card", card) for card in hand)}
        assert targets >= {("meld", at + 1) for at in range(len(view.table.melds))}


@pytest.mark.parametrize("card", single_cards(DECK)[26:36])
def test_a_large_card_has_as_many_pips_as_its_rank(card):
    canvas = Canvas(Console(), *LARGE, "")
    canvas.paint_face(0, 0, card, LARGE)
    middle = "".join(row[3:8] for row in text_of(canvas.lines()))
    assert middle.count("h") == int(card_name(card)[:-1].replace("A", "1"))


def test_each_move_of_a_bot_marks_its_card():
    hands = (POOR_HAND, "2s 3s 4s 5d 7c 7h 8d Qd Jh Ks")
    table = seated_with(*hands, stock="7s 2h", kinds=["human", "normal"])
    table.type("d; x 7s")
    marked = []
    for event in table.of_kind(Moved)[1:]:
        paper = styled(draw_card_table(event.scene, Console(), 99, 26), "marked")
        marked.append(" ".join(re.findall(r"[2-9JQK][cdhs]", paper)))
    assert marked == ["", "7s", "2s 3s 4s", "7c 7h 7s", card_name(table.scene.view.table.top)]
    picked = replace(table.scene, picked=bits("Kd"))
    assert "K" in styled(draw_card_table(picked, Console(), 99, 26), "marked")


def test_the_end_of_a_round_shows_the_melds_and_every_hand_arranged():
    table = seated_with(WINNING_HAND, "Ac 9c 5c 6c 7d Ad 9d Ah Kd 4c")
    table.type("d; m; 8h")
    (ended,) = table.of_kind(RoundEnded)
    *_, east, melds = text_of(score_sheet(ended.scene.names, ended.played, 79))
    assert east.endswith("0  [4c 5c 6c] [Ac Ad Ah] 7d 9c 9d Kd")
    assert melds == "  Melds  1: 2s 3s 4s 5s  2: 7c 7h 7s  3: Qd Qh Qs"
    screen = "\n".join(text_of(draw_pause(ended.scene, ended.played, [], Console(), 99, 30)))
    assert "|4c|5c|6c|Ac|Ad|Ah|7d|9c|9d|Kd |" in screen and "1|2s|3s|4s|5s" in screen
