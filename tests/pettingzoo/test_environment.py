"""The PettingZoo environment, its actions and observations, and `PolicyBot`."""

import random
from functools import partial
from itertools import islice

import numpy as np
import pytest

from helpers import random_positions, random_rules, with_hidden_cards_shuffled
from rummy_cli import BotError, IllegalMoveError, SetupError, new_game, simulate

checks = pytest.importorskip("pettingzoo.test")
env = pytest.importorskip("rummy_cli.pettingzoo").env
PolicyBot = pytest.importorskip("rummy_cli.pettingzoo").PolicyBot
action_mask = pytest.importorskip("rummy_cli.pettingzoo.actions").action_mask
move_for = pytest.importorskip("rummy_cli.pettingzoo.actions").move_for
observation = pytest.importorskip("rummy_cli.pettingzoo.observations").observation

# PettingZoo advises against observations that are dicts, except in its own card games.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("players", range(2, 7))
def test_pettingzoo_s_own_tests(players):
    rules = f"{random_rules(random.Random(players), players)} deals=1"
    checks.api_test(env(players, rules), num_cycles=200)
    checks.seed_test(lambda: env(players, rules), num_cycles=30)


def test_opponents_fill_the_other_seats_and_the_winner_is_paid():
    table, rng = env(3, "target=20", opponents="hard"), random.Random(1)
    checks.api_test(table, num_cycles=50)
    table.reset(seed=4)
    assert table.possible_agents == ["player_0"] and "Hard A" in table.render()
    hand = new_game(["human", "hard", "hard"], seed=4).view().hand
    numbers = ["cdhs".index(card.suit) * 13 + card.rank - 1 for card in hand]
    assert np.flatnonzero(table.last()[0]["observation"][:52]).tolist() == numbers
    with pytest.raises(IllegalMoveError):
        table.step(2)
    with pytest.raises(TypeError, match=r"one whole number, not array\(\[0\]\)"):
        table.step(np.array([0]))
    for _ in table.agent_iter():
        seen, reward, is_over, *_ = table.last()
        table.step(None if is_over else rng.choice(np.flatnonzero(seen["action_mask"])))
    assert reward == -0.5
    with pytest.raises(SetupError, match="bots, not 'human'"):
        env(opponents="human")
    with pytest.raises(SetupError, match="room for 1"):
        env(2, opponents=["hard", "easy"])


class Recorder(PolicyBot):
    """It lays what it can, and keeps what it was shown."""

    def __init__(self, rng, shown=None):
        super().__init__(rng)
        self.shown = [] if shown is None else shown

    def act(self, observation):
        self.shown.append({name: array.tolist() for name, array in observation.items()})
        actions = np.flatnonzero(observation["action_mask"])
        return actions[-1] if actions[-1] >= 54 else actions[len(self.shown) % len(actions)]


def shown_to_agents(table):
    policies = {agent: Recorder(None) for agent in table.possible_agents}
    table.reset(seed=3)
    for agent in table.agent_iter():
        seen, _, is_over, *_ = table.last()
        table.step(None if is_over else policies[agent].act(seen))
    return [policy.shown for policy in policies.values()]


def test_a_policy_sees_the_same_as_an_agent_an_opponent_and_a_bot():
    first, second = shown_to_agents(env(rules="deals=2"))
    as_opponent, as_bot = [], []
    table = env(rules="deals=2", opponents=partial(Recorder, shown=as_opponent))
    assert shown_to_agents(table) == [first] and as_opponent == second
    game = new_game([partial(Recorder, shown=as_bot), Recorder], rules="deals=2", seed=3)
    while game.winner is None:
        game.step()
    assert as_bot == first and len(game.rounds) == 2


def test_opponents_are_anything_that_may_be_a_seat():
    assert env(4, opponents=Recorder).possible_agents == ["player_0"]
    assert env(4, opponents=[Recorder, "easy"]).possible_agents == ["player_0", "player_1"]
    with pytest.raises(SetupError, match="or a bot's class, not <"):
        env(opponents=Recorder(None))


@pytest.mark.parametrize(
    ("action", "cause"), [(999, "action 999 is not legal"), (2, "illegal move, discard Ac")]
)
def test_a_policy_s_illegal_action_is_named(action, cause):
    class Stubborn(PolicyBot):
        def act(self, observation):
            return action

    with pytest.raises(BotError, match=cause):
        simulate([Stubborn, "easy"], games=2, seed=1)


@pytest.mark.parametrize("call", [("step", 0), ("last",), ("render",), ("observe", "player_0")])
def test_a_call_before_reset_names_the_cause(call):
    with pytest.raises(AttributeError, match=r"call reset\(\) first"):
        getattr(env(), call[0])(*call[1:])


def turn_outcomes(view, moves_of):
    """Every table and hand that the rest of the turn can leave."""
    seen, outcomes, views = set(), set(), [view]
    while views:
        for move in moves_of(before := views.pop()):
            after = before.after([move])
            state = (after.hand_bits, frozenset(after.table.melds), after.table.top)
            if not after.has_drawn or after.table.ending:
                outcomes.add(state)
            elif state not in seen:
                seen.add(state)
                views.append(after)
    return outcomes


def masked_moves(view):
    return [move_for(view, action) for action, is_legal in enumerate(action_mask(view)) if is_legal]


@pytest.mark.parametrize("seed", range(12))
def test_the_mask_reaches_every_outcome_and_nothing_hidden_is_observed(seed):
    rng = random.Random(seed)
    for loop in islice(random_positions(seed), 150):
        current = loop.game.rounds[-1]
        view, other = current.mover_view(), with_hidden_cards_shuffled(current, rng).mover_view()
        assert observation(view, loop.game.totals) == observation(other, loop.game.totals)
        assert set(masked_moves(view)) <= set(view.legal_moves())
        if view.has_drawn and any(move.verb != "discard" for move in view.legal_moves()):
            assert turn_outcomes(view, masked_moves) == turn_outcomes(view, type(view).legal_moves)
