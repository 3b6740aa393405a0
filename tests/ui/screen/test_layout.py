"""What stays in sight in key mode, at each size of window."""

import re
from itertools import islice

import pytest

from helpers import loop_for, random_positions
from helpers.terminal import Terminal
from rummy_cli.engine.bitset import single_cards
from rummy_cli.sitting.events import Scene
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.drawing.styled_text import cells
from rummy_cli.ui.screen.layout import Captions, draw_pause, draw_play

NAMES = ["Ann", "Bo", "Cy", "Di", "Eve", "Flo"]


@pytest.mark.parametrize("players", [2, 4, 6])
@pytest.mark.parametrize(("columns", "rows"), [(46, 19), (60, 20), (80, 24), (100, 30)])
def test_every_seat_the_hand_and_the_last_turn_stay_in_sight(players, columns, rows):
    controls = [[]] * (4 if columns < 80 else 2)  # The rows of the buttons and the legend.
    for seed in range(3):
        for loop in islice(random_positions(seed, ["normal"] * players), 5, 200, 7):
            current = loop.game.rounds[-1]
            view, story = current.mover_view(), current.events([current.table.turn])
            scene = Scene(view, NAMES[:players], single_cards(view.hand_bits), story=story)
            lines = draw_play(scene, Captions(), controls, Console(), columns - 1, rows)
            texts = ["".join(span.text for span in line) for line in lines]
            screen = "\n".join(texts)
            assert len(texts) == rows and max(map(cells, texts)) < columns, screen
            for name in scene.names:
                assert re.search(rf"{name} +(\(\d+\)|\d+ cards?)", screen), screen
            targets = {span.target for line in lines for span in line}
            assert targets >= {("card", card) for card in scene.hand}, screen
            if story:
                assert re.search(rf"{NAMES[story[-1].seat]} (draws|takes)", screen), screen


def test_six_players_in_the_smallest_window():
    seats = ["Bo=easy", "Cy=easy", "Di=easy", "Eve=easy", "Flo=easy"]
    with Terminal(*seats, "--keys", "--seed", 1, "--pace", 0, columns=46, rows=19) as terminal:
        terminal.sees("D draw")
        terminal.press("d", "x")
        terminal.until(lambda: re.search("Flo (draws|takes)", terminal.text))
        terminal.sees("Round 1", ">You (6)", "Bo (", "Cy (", "Di (", "Eve (", "Flo (", "^^^")


@pytest.mark.parametrize(("columns", "rows"), [(46, 19), (80, 24), (100, 30)])
def test_how_a_round_ended_stays_in_sight_above_a_long_footer(columns, rows):
    loop = loop_for(["hard"] * 6)
    loop.deal()
    loop.finish_round()
    played = loop.game.rounds[0]
    scene = Scene(played.views[0], NAMES, [], story=played.events([0]))
    lines = draw_pause(scene, played, [[]] * 9, Console(), columns - 1, rows)
    screen = "\n".join("".join(span.text for span in line) for line in lines)
    assert len(lines) <= rows and f"Round 1: {NAMES[played.outcome.winner]} goes" in screen
