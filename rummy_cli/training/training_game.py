"""One table of self-play, advanced a turn at a time so that many can share each network call."""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import Final

from mypy_extensions import i64

from rummy_cli.bots.expert.aims import round_context
from rummy_cli.bots.expert.beliefs import HOLDS, QUESTIONS, SPARES, WANTS, WINS_WITH, Beliefs
from rummy_cli.bots.expert.counting import GameCount
from rummy_cli.bots.expert.evaluator import Evaluator
from rummy_cli.bots.expert.features.cards import cards_in_play, opponent_seats
from rummy_cli.bots.expert.features.context import Context
from rummy_cli.bots.expert.features.hand import Prospects
from rummy_cli.bots.expert.features.play import Choice
from rummy_cli.bots.expert.features.position import Position
from rummy_cli.bots.expert.plays import (
    Play,
    after_draw,
    draw_play,
    drawable_cards,
    turn_endings,
    unlikely_endings,
)
from rummy_cli.bots.expert.stakes import merit
from rummy_cli.bots.tactics import meld_partners
from rummy_cli.engine.bitset import Cards, count_cards, single_cards
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.meld_solver import find_deadwood, layable
from rummy_cli.engine.moves import DRAW_MOVE, TAKE_MOVE, Move
from rummy_cli.engine.players import HUMAN, Player
from rummy_cli.engine.round import Round
from rummy_cli.engine.rules import Rules
from rummy_cli.engine.view import View
from rummy_cli.training.tables import EAGER, LEARNER, TrainingTable, training_table, training_totals

NOT_ASKED: Final = 2  # In `belief_answers`, marks a question whose answer the seat already knows.
DRAW_KINDS: Final = 3  # A draw wins, helps or is a blank.

# The rounds that are played under the same rules on average, since a new count takes some time.
_ROUNDS_A_TABLE: Final = 12
_NONE: Final = -1  # In place of the index of a play.
# The critic judges the best play, a few that come this close to it as a share of the
# stake, and often one of the rest.
_CLOSE: Final = 0.02
_MOST_CLOSE_PLAYS: Final = 4
_SHARE_WITH_A_FAR_PLAY: Final = 0.7
# In this share of turns it also judges a blunder, since the coach must know how bad those are.
_SHARE_WITH_AN_UNLIKELY_PLAY: Final = 0.2
# How often a take is weighed although the top discard has nothing to do with the hand.
_SHARE_OF_IDLE_TAKES: Final = 0.15


class TrainingGame:
    """One table of self-play, which deals round after round from random rules and totals.

    A turn is `list_plays`, then `choose`, then `finish_turn`. The plays are the draw, the ways to
    end the turn after drawing the stock's true top card, and those after a take.
    Both branches are listed so that the critic can compare them.

    Most of a turn's luck is whether the draw wins, helps or is a blank. So the endings after one
    card of each other kind are listed too, and the draw is valued by their weighted mean. That
    (stratified sampling) makes every target far less noisy.
    """

    def __init__(self, evaluator: Evaluator, is_told: bool, seed: int) -> None:
        self._evaluator: Final = evaluator
        self._is_told: Final = is_told  # Whether these are the coach's networks, or Expert's.
        self._rng: Final = Random(seed)
        self.table, self.styles, self._count = self._new_table()
        self._loop, self.context = self._new_round()
        # What `list_plays` lists. The ranges are of indexes into the plays, with the draw first.
        self._plays: list[Play] = []
        self._draws: list[range] = []  # The plays after a card of each kind; the true card first.
        self._takes = range(0)  # The plays after a take.
        self._unlikely = range(0)  # The blunder that is to be judged, if any.
        # What `choose` decides.
        self._chosen: list[Move] = []  # The moves that `finish_turn` will make.
        self.positions: list[Position] = []  # Those that the critic is to judge.
        self.judged: list[int] = []  # The index of the play that leads to each of the first ones.
        # Indexes into `positions`:
        self.made: i64 = 0  # After the play that is made.
        self.best_take: int | None = None  # After the best take, or None if it is better to draw.
        self.after_draws: list[int] = []  # After the best play with a card of each of DRAW_KINDS.
        self.draw_shares: list[float] = []  # Each of those kinds' share of the stock.

    def round(self) -> Round:
        """Return the round that is being played."""
        return self._loop.game.rounds[-1]

    def position(self) -> Position:
        """Return the round as it stands, as the critic sees it."""
        return Position(self.round().table, self.round().hands(), self.context, self.styles)

    def mover(self) -> str:
        """Return what plays the seat whose turn it is: LEARNER, EAGER, STUBBORN or a level."""
        return self.table.seats[self.round().table.turn]

    def uses_networks(self) -> bool:
        """Whether the networks play the mover's seat, and not a rule-based bot."""
        return self._loop.bots[self.round().table.turn] is None

    def play_rule_based_turn(self) -> None:
        """Let the mover's bot play its whole turn, in place of `list_plays` and `choose`."""
        current = self.round()
        seat = current.table.turn
        while current.outcome is None and current.table.turn == seat:
            self._loop.step()
        self.positions, self.judged, self._chosen = [self.position()], [], []
        self.made, self.best_take = 0, None
        self.after_draws, self.draw_shares = [0] * DRAW_KINDS, [1.0, 0.0, 0.0]

    def list_plays(self, beliefs: Beliefs) -> Choice:
        """Return the plays of this turn, for the play network to value."""
        view, card = self.round().mover_view(), self.round().next_draw()
        drawn = after_draw(view, card)
        endings = self._endings(drawn)
        self._plays = [draw_play(view)]
        self._draws = [self._add(endings)]
        self._takes = self._unlikely = range(0)
        if self.mover() == LEARNER and self._rng.random() < _SHARE_WITH_AN_UNLIKELY_PLAY:
            unlikely = unlikely_endings(drawn, endings)
            self._unlikely = self._add([self._rng.choice(unlikely)] if unlikely else [])
        if _top_may_matter(view) or self._rng.random() < _SHARE_OF_IDLE_TAKES:
            self._takes = self._add(self._endings(view.after([TAKE_MOVE])))
        self._add_other_draws(view, card)
        return Choice(self._plays, beliefs, self.context)

    def choose(self, shares: list[float], points: list[float], exploring: float) -> None:
        """Decide which of the plays from `list_plays` to make, and which to show the critic.

        The play is the best by the play network, whose outputs for each are `shares` (of the
        round's stake, as in `Stakes`) and `points`. With the chance `exploring` it is a random one
        of those shown. Nothing is played until `finish_turn`. The positions that the shown plays
        lead to are left in `positions`.
        """
        stakes = self.context.stakes
        merits = [
            merit(stakes.chance_from(shares[index], play.after), points[index]) / stakes.stake
            for index, play in enumerate(self._plays)
        ]
        best_draw, best_take = _best_of(self._draws[0], merits), _best_of(self._takes, merits)
        gain = merits[best_take] - merits[0] if self._takes else -1.0
        self.judged = self._worth_judging(self._draws[0], best_draw, merits)
        self.judged += self._unlikely
        if gain > -_CLOSE:
            self.judged += self._worth_judging(self._takes, best_take, merits)
        elif self._takes:
            self.judged.append(best_take)
        made = best_take if gain > 0.0 else best_draw
        if self._rng.random() < exploring:
            made = self._rng.choice(self.judged)
        shown = self.judged + [_best_of(plays, merits) for plays in self._draws[1:]]
        self.positions = [self._position_after(self._plays[index]) for index in shown]
        self.made = shown.index(made)
        self.best_take = shown.index(best_take) if gain > 0.0 else None
        self.after_draws = [0, *range(len(self.judged), len(shown))]
        self.after_draws += [0] * (DRAW_KINDS - len(self.after_draws))  # Kinds that cannot come.
        self._chosen = [TAKE_MOVE if made in self._takes else DRAW_MOVE, *self._plays[made].moves]
        self._plays = []  # Freed while they are still in the processor's cache.

    def finish_turn(self) -> Round | None:
        """Make the chosen play. If that ends the round, return it and deal another."""
        played = self.round()
        for move in self._chosen:
            self._loop.play(move)
        if played.outcome is None:
            return None
        if self._rng.random() * _ROUNDS_A_TABLE < 1:
            self.table, self.styles, self._count = self._new_table()
        self._loop, self.context = self._new_round()
        return played

    def _new_table(
        self,
    ) -> tuple[TrainingTable, tuple[bytes, ...], Callable[[Rules, tuple[bytes, ...]], GameCount]]:
        """Pick a table, and return it with its seats' styles and its own cache of counts."""
        table = training_table(self._rng, self._evaluator.seats, self._is_told)
        return table, table.styles(), cache(self._evaluator.count)

    def _new_round(self) -> tuple[GameLoop, Context]:
        """Deal a round from random totals and a random seat, and return its loop and context."""
        rng, table, players = self._rng, self.table, len(self.styles)
        game = GameState([Player("", HUMAN)] * players, table.rules)
        game.totals = training_totals(rng, table.rules, players)
        loop = GameLoop(game, rng.getrandbits(63), table.bots(rng), [])
        loop.deal(rng.randrange(players))
        start = game.rounds[0].table.start
        return loop, round_context(start, table.told_styles(), table.aim, self._count)

    def _add(self, plays: list[Play]) -> range:
        """Add plays to this turn's list, and return their indexes in it."""
        self._plays += plays
        return range(len(self._plays) - len(plays), len(self._plays))

    def _add_other_draws(self, view: View, drawn: Cards) -> None:
        """Add the plays that would follow other kinds of draw than the card really `drawn`.

        The kinds are a card that goes out, one that melds, and one that does neither. This picks a
        random card of each other kind, and notes each kind's share of the stock in `draw_shares`.
        """
        stock = drawable_cards(view)
        for other in self.round().views:
            stock &= ~other.hand_bits
        hand = Prospects(view.hand_bits, view.table.openings, stock, 0)
        shares = [0.0]
        for cards in (hand.winning, hand.outs ^ hand.winning, stock ^ hand.outs):
            share = float(count_cards(cards)) / float(count_cards(stock))
            if cards & drawn:
                shares[0] = share
            elif cards:
                card = self._rng.choice(single_cards(cards))
                self._draws.append(self._add(self._endings(after_draw(view, card))))
                shares.append(share)
        self.draw_shares = shares + [0.0] * (DRAW_KINDS - len(shares))

    def _endings(self, view: View) -> list[Play]:
        """Return the ways to end the turn that the mover's style allows.

        An EAGER mover must lay as many cards as it can, and a STUBBORN one as few.
        """
        plays, mover = turn_endings(view, self.context.stakes), self.mover()
        if mover == LEARNER or plays[0].after.hand_bits == 0:
            return plays
        sizes = [count_cards(play.after.hand_bits) for play in plays]
        wanted = min(sizes) if mover == EAGER else max(sizes)
        return [play for index, play in enumerate(plays) if sizes[index] == wanted]

    def _worth_judging(self, indexes: range, best: int, merits: list[float]) -> list[int]:
        """Return which of these plays the critic should judge, with the `best` first.

        For a learner they include a few that come close to it, and often one that does not.
        """
        if self.mover() != LEARNER:
            return [best]
        floor = merits[best] - _CLOSE
        close = [index for index in indexes if merits[index] >= floor and index != best]
        while len(close) > _MOST_CLOSE_PLAYS:
            close.pop(int(self._rng.random() * len(close)))
        far = [index for index in indexes if merits[index] < floor]
        if far and (not close or self._rng.random() < _SHARE_WITH_A_FAR_PLAY):
            close.append(far[int(self._rng.random() * len(far))])
        return [best, *close]

    def _position_after(self, play: Play) -> Position:
        """Return the position that the play leads to, with the opponents' real hands."""
        hands = self.round().hands()
        hands[play.after.seat_index] = play.after.hand_bits
        return Position(play.after.table, hands, self.context, self.styles)


def _best_of(indexes: range, merits: list[float]) -> int:
    """Return the one of these indexes that has the highest merit, or _NONE if there are none."""
    best = _NONE
    for index in indexes:
        if best == _NONE or merits[index] > merits[best]:
            best = index
    return best


def _top_may_matter(view: View) -> bool:
    """Whether the top discard has enough to do with the hand for a take to be worth weighing."""
    hand, top, openings = view.hand_bits, view.table.top, view.table.openings
    deadwood = view.deadwood()
    near = meld_partners(deadwood, openings.ace)
    return top & (near | layable(hand | top, openings)) != 0 or count_cards(deadwood) <= 3


def belief_answers(games: list[TrainingGame]) -> bytearray:
    """Return what the belief network should answer to the `card_rows` of these games' movers.

    Each question has a byte: 0 for no, 1 for yes, or NOT_ASKED.
    """
    answers = bytearray()
    for game in games:
        view = game.round().mover_view()
        cards, openings = single_cards(cards_in_play(view)), view.table.openings
        for seat in opponent_seats(view):
            hand = game.round().views[seat].hand_bits
            deadwood = find_deadwood(hand, openings)
            possible = view.unseen() | view.table.hands[seat].known
            at: i64 = len(answers)
            answers += bytes(len(cards) * QUESTIONS)
            for card in cards:
                left = count_cards(find_deadwood(hand | card, openings))
                answers[at + HOLDS] = _answer(card & view.unseen() != 0, card & hand != 0)
                answers[at + SPARES] = _answer(card & possible != 0, card & deadwood != 0)
                answers[at + WANTS] = _answer(card & hand == 0, left <= count_cards(deadwood))
                answers[at + WINS_WITH] = _answer(card & hand == 0, left <= 1)
                at += QUESTIONS
    return answers


def _answer(is_asked: bool, is_true: bool) -> i64:
    """Return one byte of `belief_answers`."""
    if not is_asked:
        return NOT_ASKED
    return 1 if is_true else 0
