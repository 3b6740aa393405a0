"""The PettingZoo environment: its steps a second beside RLCard's, and an agent trained in it.

Needs: pip install ".[rl]" rlcard
"""

import random
import time
from itertools import islice
from statistics import median

from measuring import announce

# isort: split
import numpy as np
import rlcard

from rummy_cli.arena.statistics import interval
from rummy_cli.pettingzoo import env

SECONDS, REPEATS = 2, 5
TRAINING_ROUNDS, TEST_GAMES = 3000, 1000
TRAINING_SEED, TEST_SEED = 1, 20261226
CARDS, PLANES, BLOCKS = 52, 6, 6
RATE = 0.02


def our_steps(rng):
    """Make random legal moves in our environment for ever, and yield after each."""
    table = env()
    table.reset(seed=1)
    while True:
        for _ in table.agent_iter():
            seen, _, is_over, *_ = table.last()
            if is_over:
                break
            # A mask holds only 0 and 1, and numpy searches booleans several times faster.
            table.step(rng.choice(seen["action_mask"].view(bool).nonzero()[0]))
            yield
        table.reset()


def rlcard_steps(rng):
    """Make random legal moves in RLCard's Gin Rummy for ever, and yield after each."""
    table = rlcard.make("gin-rummy", config={"seed": 1})
    while True:
        state = table.reset()[0]
        while not table.is_over():
            state = table.step(rng.choice(list(state["legal_actions"])))[0]
            yield


def steps_a_second(steps):
    """Return how many steps a generator makes in a second of processor time."""
    next(steps)
    started, count = time.process_time(), 0
    while (seconds := time.process_time() - started) < SECONDS:
        count += len(list(islice(steps, 200)))
    return count / seconds


def speed():
    both = our_steps(random.Random(1)), rlcard_steps(random.Random(1))
    rounds = [list(map(steps_a_second, both)) for _ in range(REPEATS)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    ratios = sorted(one / other for one, other in rounds)
    print(
        f"{ours:,.0f} steps a second, RLCard {theirs:,.0f}: "
        f"{median(ratios):.1f}x ({ratios[0]:.1f} to {ratios[-1]:.1f})",
        flush=True,
    )


class Agent:
    """A linear softmax policy, taught by REINFORCE. Every card shares the same few weights."""

    def __init__(self):
        self.weights = np.zeros((2 + BLOCKS, 1 + 3 * PLANES))
        self.rng = np.random.default_rng(TRAINING_SEED)

    def act(self, seen):
        """An action, and the gradient of its log chance."""
        actions = np.flatnonzero(seen["action_mask"])
        planes = seen["observation"][: PLANES * CARDS].reshape(PLANES, 4, 13)
        is_draw = actions < 2
        kinds = np.where(is_draw, actions, 2 + (actions - 2) // CARDS)
        cards = np.where(is_draw, planes[2].argmax(), (actions - 2) % CARDS)  # Or the top discard.
        features = card_features(planes)[cards]
        scores = (self.weights[kinds] * features).sum(axis=1)
        chances = np.exp(scores - scores.max())
        chances /= chances.sum()
        chosen = self.rng.choice(len(actions), p=chances)
        chances[chosen] -= 1
        gradient = np.zeros_like(self.weights)
        np.add.at(gradient, kinds, -chances[:, None] * features)
        return actions[chosen], gradient

    def play(self, table):
        """One episode's reward, and the sum of its gradients."""
        total = np.zeros_like(self.weights)
        while True:
            seen, reward, is_over, *_ = table.last()
            if is_over:
                table.reset()
                return reward, total
            action, gradient = self.act(seen)
            total += gradient
            table.step(action)


def card_features(planes):
    """For each card and plane: the card itself, the others of its rank, and its neighbours."""
    beside = np.zeros_like(planes)
    beside[:, :, 1:] += planes[:, :, :-1]
    beside[:, :, :-1] += planes[:, :, 1:]
    same_rank = planes.sum(axis=1, keepdims=True) - planes
    return np.concatenate([np.ones((1, 4, 13)), planes, same_rank, beside]).reshape(-1, CARDS).T


def report(name, agent):
    """Print an agent's win rate against `random`."""
    table = env(opponents="random")
    table.reset(seed=TEST_SEED)
    wins = sum(agent.play(table)[0] > 0 for _ in range(TEST_GAMES))
    rate, (low, high) = wins / TEST_GAMES, interval([TEST_GAMES - wins, wins])
    print(f"{name}: wins {rate:.1%} ({low:.1%} to {high:.1%}) of {TEST_GAMES} games", flush=True)


def train():
    """Train an agent against `random`, and report on it before and after."""
    agent, table, usual = Agent(), env(rules="deals=1", opponents="random"), 0.0
    report("untrained", agent)
    table.reset(seed=TRAINING_SEED)
    started = time.process_time()
    for _ in range(TRAINING_ROUNDS):
        reward, gradient = agent.play(table)
        agent.weights += RATE * (reward - usual) * gradient
        usual += (reward - usual) / 100
    report(f"after {TRAINING_ROUNDS} rounds, {time.process_time() - started:.0f} s", agent)


if __name__ == "__main__":
    announce()
    speed()
    train()
