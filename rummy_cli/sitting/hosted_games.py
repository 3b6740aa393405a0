"""The games of `rummy host`: one after another, between the same seats."""

import secrets
from collections.abc import Callable
from functools import lru_cache

from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.moves import DRAW, DRAW_MOVE
from rummy_cli.engine.players import Kind
from rummy_cli.engine.round import Deal
from rummy_cli.engine.rules import MAX_PLAYERS
from rummy_cli.seating.game_setup import seat_bots
from rummy_cli.sitting.controller import Controller
from rummy_cli.sitting.events import Awaited, Reviewed, Steps, Wait, answer_to
from rummy_cli.sitting.live_game import LiveGame
from rummy_cli.sitting.new_games import recorded_kinds
from rummy_cli.sitting.policy import Policy
from rummy_cli.sitting.sitting import way_back
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.data_folder import new_save_path
from rummy_cli.storage.results import give_identity
from rummy_cli.transcript.reader import read_text
from rummy_cli.transcript.writer import game_text

_WHAT_NEXT = Wait(Awaited.NEXT_GAME, 0, "What next: again, review or quit?")


def secret_seed() -> int:
    """A seed short enough to type could be found by trying each against a guest's own hand."""
    return secrets.randbits(63)


class HostedGames:
    """The host is seat 1, and every other person is a guest. `named` are the custom bots."""

    def __init__(
        self,
        loop: GameLoop,
        autosave: Autosave,
        named: list[Kind],
        policy: Callable[[LiveGame], Policy] = Policy,
        is_resumed: bool = False,
    ) -> None:
        self.is_resumed, self.guests = is_resumed, loop.game.human_seats()[1:]
        self._loop, self._autosave, self._named, self._policy = loop, autosave, named, policy

    @property
    def state(self) -> GameState:
        return self._loop.game

    def rename(self, seat: int, name: str) -> None:
        players = self._loop.game.players
        players[seat] = players[seat]._replace(name=name)

    def play(self, table: Controller) -> Steps[None]:
        while True:
            state = self._loop.game
            give_identity(state)
            state.tags["hosted"] = "yes"
            game = LiveGame(self._loop, table.audience, self._autosave)
            yield from table.play(self._policy(game))
            if state.winner is None or not (yield from answer_to(_WHAT_NEXT)):
                return
            kinds = recorded_kinds(state.players, self._named, "--resume")
            self._loop = seat_bots(GameState(state.players, state.rules, secret_seed()), kinds)
            self._loop.deal()
            self._autosave.close()
            self._autosave.add(new_save_path())

    def way_back(self) -> list[str]:
        """How the host can come back to the game, if one was begun."""
        state = self._loop.game
        return [way_back(state, self._autosave)] if "hosted" in state.tags else []


@lru_cache(maxsize=MAX_PLAYERS)  # A guest who asks again costs the host nothing more.
def own_review(finished: GameState, seat: int) -> Reviewed:
    """It is made from the seat's own notes, so it tells nothing of a card that they never saw."""
    from rummy_cli.coach.review import review  # It loads numpy.

    notes = read_text(game_text(_as_noted_by(finished, seat)))
    return Reviewed(notes.game, review(notes), seat=seat)


def _as_noted_by(state: GameState, seat: int) -> GameState:
    notes = GameState(state.players, state.rules)
    for played in state.rounds:
        deal = played.deal()
        hands = [hand if at == seat else 0 for at, hand in enumerate(deal.hands)]
        notes.start_round(Deal(deal.dealer, hands, deal.upcard, bytearray()))
        for mover, move in played.events(open_seats=[seat]):
            notes.play(DRAW_MOVE if move.kind == DRAW and mover != seat else move)
        for other in notes.rounds[-1].unrevealed_seats():
            notes.reveal(other, played.hands()[other], 0)
    return notes
