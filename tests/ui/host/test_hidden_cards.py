"""Two games that differ only in what a guest may not see must look the same to that guest."""

from contextlib import nullcontext

from helpers import POOR_HAND, WINNING_HAND, deal_text, facts
from helpers.guests import hosted_table, typed
from rummy_cli.sitting import events
from rummy_cli.transcript.reader import read_text
from rummy_cli.transcript.writer import game_text
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.prompt.completion import completions
from rummy_cli.ui.prompt.printer import Printer
from rummy_cli.ui.reports.review import review_report
from rummy_cli.ui.screen.board import Board
from rummy_cli.ui.screen.controls import Controls
from rummy_cli.ui.screen.review_viewer import ReviewViewer

SIZES = [(45, 19), (69, 22), (79, 24), (119, 40)]  # One for each form of the table.
LOOKING = ["odds", "hint all", "hand", "table", "pile", "score", "keys", "plain", "x 2c", "t; m 2c"]


class Witness:
    """Keeps all that a guest is sent, and all that each front end makes of it."""

    def __init__(self, connection):
        self.connection, self.seen = connection, []
        self._printers = [Printer(Console()), Printer(Console(plain=True))]
        self._board = Board(Console())

    def look(self):
        for event in self.connection.events():
            self.seen.append(type(event))
            for printer in self._printers:
                printer.show(event)
            self._board.show(event)
            self._draw(self._board, [])
            if scene := getattr(event, "scene", None):
                self.seen += [facts(scene.view), scene.story, scene.hand, scene.open_hands]
                self.seen += [completions(scene, start) for start in ("", "x ", "move ", "m ")]
            if isinstance(event, events.Reviewed):
                self._review(event)
        self._board.wait = self.connection.waiting
        self.seen.append(self.connection.waiting)
        self._draw(self._board, Controls(self._board, self, self.connection.send).active_keys())

    def _review(self, reviewed):
        """Read the report. Then ask the viewer everything, at every position."""
        game = reviewed.transcript.game
        self.seen += [game_text(game), review_report(game, reviewed.review, 79, True)]
        viewer = ReviewViewer(reviewed, self, Console(), lambda: None)
        moves = len(game.rounds[0].table.moves)
        for pressed in ["s", "m", "home", *["h", "w", "o", "tab", "right"] * (moves + 1)]:
            self._draw(viewer, viewer.active_keys())
            next(key for key in viewer.active_keys() if pressed in key.names.split()).action()

    def _draw(self, pane, keys):
        self.seen += [pane.draw(keys, *size) for size in SIZES]

    # The rest stands for the viewer's full screen.
    def slow_work(self):
        return nullcontext(lambda done, total: None)

    def show_page(self, page):
        self.seen.append(page(79))

    def show_texts(self, texts):
        self.seen.append(texts)

    def page_if_long(self, texts):
        return texts


def witness_of(hand, stock, seed, play, capsys):
    """Let `play` type a game in which the host has this hand. Return all that the guest saw."""
    state = read_text(deal_text(hand, WINNING_HAND, stock=stock)).game
    state.seed = seed
    table = hosted_table(state, seed, hints=True)
    host, guest = table.join(0), Witness(table.join(1, "Ann"))

    def guest_types(*lines):
        for line in lines:
            guest.connection.send(line)
            guest.look()

    def host_types(*lines):
        typed(host, *lines)
        guest.look()

    play(host_types, guest_types)
    back = Witness(table.join(1, "Ann"))
    back.look()
    assert table.failure is None
    return [capsys.readouterr().out, *guest.seen, *back.seen]


def test_in_play_nothing_depends_on_the_hosts_hand_the_stock_or_the_seed(capsys):
    def play(host_types, guest_types):
        host_types("d", "sort suit", "hint", "x Qd")
        guest_types(*LOOKING)
        host_types("Kd", "y")  # Only with three kings is the host asked whether that is meant.
        guest_types(*LOOKING[:-1], "d", "hint", *LOOKING)

    first = witness_of(POOR_HAND, "8h 10h 2h", 1, play, capsys)
    second = witness_of("Kd Kh Ks 2c 4d 6d 8c 10c Jh 3h", "9s 10h 6c", 2, play, capsys)
    assert first == second and "North draws." in first[0] and "Ann draws 10h" in first[0]


def test_after_the_game_nothing_tells_which_card_the_host_drew_or_what_was_left(capsys):
    def play(host_types, guest_types):
        host_types("d; x Kd")
        guest_types("d; x 10h")
        host_types("d; x 4d")
        guest_types("d; m", "review")

    first = witness_of(POOR_HAND, "8h 10h 4d 6s 2h", 1, play, capsys)
    second = witness_of(POOR_HAND.replace("Ac", "8h"), "Ac 10h 4d 6s 6c", 2, play, capsys)
    assert first == second and "Mistake 1 of" in str(first) and events.Reviewed in first
