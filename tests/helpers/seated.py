"""A sitting on the controller, with no terminal: lines in and events out."""

from helpers import deal_text
from rummy_cli.notation.marks import unmarked
from rummy_cli.seating.game_setup import seat_bots
from rummy_cli.sitting import events
from rummy_cli.sitting.audience import Audience
from rummy_cli.sitting.controller import Controller
from rummy_cli.sitting.game_flow import play_game
from rummy_cli.sitting.live_game import LiveGame
from rummy_cli.sitting.policy import Policy
from rummy_cli.transcript.reader import read_text


class Seated:
    """`events` are those since the last line was typed, and `log` has them all."""

    def __init__(self, program, audience=Audience.ONE_SCREEN):
        self.connection = Controller(program, audience).connect()
        self.events = list(self.connection.events())
        self.log = self.events.copy()

    @property
    def waiting(self):
        return self.connection.waiting

    @property
    def is_over(self):
        return self.connection.is_over

    @property
    def scene(self):
        return next(each.scene for each in reversed(self.log) if isinstance(each, events.Shown))

    def type(self, *lines):
        """Returns the text of what followed the last line."""
        for line in lines:
            self.connection.send(line)
            self.events = list(self.connection.events())
            self.log += self.events
        return self.text()

    def text(self):
        return text_of(self.events)

    def of_kind(self, kind):
        return [each for each in self.events if isinstance(each, kind)]


def text_of(told):
    return unmarked("\n".join(line for each in told for line in _lines(each)))


def _lines(event):
    match event:
        case events.Said(lines):
            return lines
        case events.Shown(guidance=lines):
            return lines
        case events.Refused(text) | events.Warned(text) | events.GameEnded(text):
            return [text]
        case events.Moved(scene, moves) if moves:
            return [f"{scene.names[moves[0].seat]}: {'; '.join(str(each.move) for each in moves)}"]
    return []


def seated_at(state, audience=Audience.SCRIPT, policy=Policy, autosave=None, seed=1):
    """One game, with the bots that its players' kinds name. The result has it as `game`."""
    loop = seat_bots(state, [kind for _, kind in state.players], seed)
    game = LiveGame(loop, audience, autosave)
    seated = Seated(lambda controller: play_game(controller, policy(game)), audience)
    seated.game = game
    return seated


def seated_with(*hands, audience=Audience.SCRIPT, policy=Policy, autosave=None, **deal):
    return seated_at(read_text(deal_text(*hands, **deal)).game, audience, policy, autosave)
