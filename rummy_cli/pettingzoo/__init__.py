"""Rummy as a PettingZoo environment. It needs the extra `[rl]`: see `docs/learning.md`.

Start with `env`. `actions.py` numbers the moves, and `observations.py` turns a view into numbers.
"""

from __future__ import annotations  # Before gymnasium 1.2.2, `Discrete` takes no type argument.

import operator
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

import numpy as np
from numpy.typing import NDArray

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
except ImportError as error:
    from rummy_cli.support.installation import missing_extra_message

    raise ImportError(missing_extra_message("rummy_cli.pettingzoo", "rl")) from error

from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.moves import Move
from rummy_cli.engine.players import HUMAN, Kind
from rummy_cli.engine.rng import MAX_SEED
from rummy_cli.engine.rules import Rules, hand_size
from rummy_cli.engine.view import View
from rummy_cli.notation.house_rules import to_rules
from rummy_cli.pettingzoo.actions import ACTIONS, action_mask, move_for
from rummy_cli.pettingzoo.observations import LARGEST, observation, observation_size
from rummy_cli.public.game import Seat
from rummy_cli.seating.bot_factory import seat_kind
from rummy_cli.seating.game_setup import name_players
from rummy_cli.seating.seats import BotSeats
from rummy_cli.sitting.events import Scene
from rummy_cli.sitting.hand_order import sorted_hand
from rummy_cli.support.errors import IllegalMoveError, SetupError
from rummy_cli.ui.drawing.frame import draw_table

__all__ = ["PolicyBot", "env"]

# What an agent is shown: the arrays "observation" and "action_mask".
_Observation = dict[str, NDArray[np.int8]]
_INT8 = np.dtype(np.int8)
_RENDER_WIDTH = 79


def env(
    players: int = 2,
    rules: Rules | str = "standard",
    opponents: Seat | Sequence[Seat] | None = None,
    render_mode: str | None = "ansi",
) -> _RummyEnv:
    """Make an environment in which each episode is one game.

    `opponents` is one SEAT word or bot's class for every seat but the first, or a list of them for
    the last seats. Each seat that is left has an agent.
    """
    rules = to_rules(rules)
    hand_size(rules, players)
    if isinstance(opponents, str) or not isinstance(opponents, Iterable):
        opponents = [] if opponents is None else [opponents] * (players - 1)
    bots = list(map(seat_kind, opponents))
    if HUMAN in bots:
        raise SetupError("opponents are bots, not 'human': each seat that is left has an agent")
    if len(bots) >= players:
        raise SetupError(
            f"{len(bots)} opponents, but {players} players have room for {players - 1}"
        )
    if render_mode not in (None, *_RummyEnv.metadata["render_modes"]):
        raise SetupError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
    return _RummyEnv([HUMAN] * (players - len(bots)) + bots, rules, render_mode)


class PolicyBot(ABC):
    """A bot that plays by a policy from the environment. Subclass it, and write `act`."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng

    @abstractmethod
    def act(self, observation: _Observation) -> int:
        """Return an action's id, given what the environment's `observe` would give this seat."""

    def choose(self, view: View) -> Move:
        return _move_of_action(view, self.act(_observe(view, view.table.start.totals)))


def _observe(view: View, totals: tuple[int, ...]) -> _Observation:
    """Return the observation and the action mask of a seat's view, as numpy arrays."""
    return {
        "observation": np.frombuffer(observation(view, totals), _INT8),
        "action_mask": np.frombuffer(action_mask(view), _INT8),
    }


def _move_of_action(view: View, action: int | None) -> Move:
    """Return the move that an action's id stands for here, or raise if it stands for none."""
    try:
        action = None if action is None else operator.index(action)
    except TypeError:
        raise TypeError(f"an action is one whole number, not {action!r}") from None
    move = None if action is None else move_for(view, action)
    if move is None:
        raise IllegalMoveError(f"action {action} is not legal here: see the action mask")
    return move


class _SetByReset:
    """A descriptor for attributes that `reset` sets. Reading one too soon says to call `reset`.

    A wrapper or `__getattr__` would slow each step.
    """

    def __get__(self, *_: object) -> NoReturn:
        raise AttributeError("no game has been dealt: call reset() first")


class _RummyEnv(AECEnv):  # type: ignore[misc]
    """The environment that `env` returns. Agents have the first seats, and bots the rest."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "rummy_v1",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    if not TYPE_CHECKING:
        _game = agents = agent_selection = _SetByReset()

    def __init__(self, kinds: list[Kind], rules: Rules, render_mode: str | None) -> None:
        super().__init__()
        self.possible_agents = [f"player_{seat}" for seat in range(kinds.count(HUMAN))]
        self.render_mode = render_mode
        self._players = name_players(kinds, self.possible_agents)
        self._rules, self._bots = rules, BotSeats(kinds)
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._seeds = Random()  # It seeds each episode for which `reset` is given no seed.
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, LARGEST, (observation_size(len(kinds)),), np.int8),
                action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Deal a new game, and let the bots move until an agent must.

        A seed gives the deals of `rummy play --seed`, and also fixes those of later resets that
        have none.
        """
        if seed is None:
            seed = self._seeds.getrandbits(63)
        else:
            seed = operator.index(seed) & MAX_SEED
            self._seeds.seed(seed)
        self._game = GameState(self._players, self._rules, seed)
        bots = [
            None if player.kind == HUMAN else self._bots.bot(seat, seed, seat)
            for seat, player in enumerate(self._players)
        ]
        self._loop = GameLoop(self._game, seed, bots, [])
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._play_on()

    def observe(self, agent: str) -> _Observation:
        """Return what an agent sees now: its observation and its mask of legal actions."""
        return _observe(self._view(agent), self._game.totals)

    def step(self, action: int | None) -> None:
        """Make the selected agent's move, and let the bots answer.

        An action that the mask forbids raises IllegalMoveError, and changes nothing.
        """
        if self._game.winner is not None:
            self._was_dead_step(action)
            return
        self._loop.play(_move_of_action(self._view(self.agent_selection), action))
        self._play_on()

    def render(self) -> str | None:
        """Return the table as the agent to move sees it, or print it in the mode "human"."""
        view = self._view(self.agent_selection)
        hand = sorted_hand(view.hand_bits, self._rules)
        lines = draw_table(Scene(view, self._game.names(), hand, self._game.totals), _RENDER_WIDTH)
        text = "\n".join("".join(span.text for span in line) for line in lines)
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        self._bots.close()

    def _view(self, agent: str) -> View:
        """Return the engine's view for an agent's seat, in the latest round."""
        return self._game.rounds[-1].views[self._seats[agent]]

    def _play_on(self) -> None:
        """Let the bots move. Then select the agent to move, or pay the rewards if the game is over.

        The winner gets 1, and the losers share -1. In the mode "human" the table is then printed.
        """
        self._loop.run()
        winner = self._game.winner
        if winner is None:
            self.agent_selection: str = self.possible_agents[self._game.rounds[-1].table.turn]
        else:
            for agent, seat in self._seats.items():
                self.rewards[agent] = 1.0 if seat == winner else -1 / (len(self._players) - 1)
                self.terminations[agent] = True
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
