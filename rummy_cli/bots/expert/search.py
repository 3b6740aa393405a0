"""Choosing among options by play-outs on shared guesses at the hidden cards."""

from typing import Final

from mypy_extensions import i64

from rummy_cli.bots.expert import fitted
from rummy_cli.bots.expert.inference import Guesser
from rummy_cli.bots.expert.instinct import Instinct
from rummy_cli.bots.expert.options import Option, options
from rummy_cli.bots.expert.standing import Standing
from rummy_cli.engine.bitset import Cards
from rummy_cli.engine.rng import Rng
from rummy_cli.engine.view import View

INSTINCT: Final = Instinct(fitted.INSTINCT)

# An option starts this many won games behind instinct's choice, so noise alone cannot lift it.
_HANDICAP: Final = 3.0
_ROLLOUTS_A_GUESS: Final = 12
# Expert expects to outplay its opponents in later rounds, by these log-odds.
EDGE: Final = 0.6


class Search:
    """One decision of the mover, who holds `hand`."""

    def __init__(self, view: View, seed: i64, edge: float) -> None:
        table = view.table
        self._seat: Final = table.turn
        self._rng: Final = Rng(seed)
        self._guesser: Final = Guesser(view, self._rng)
        self._standing: Final = Standing(
            table.start.totals, table.start.rules.target, table.turn, edge
        )
        self.options: Final = options(view, self._standing, INSTINCT)

    def ranked(self, rollouts: int) -> list[Option]:
        """The options, best first, by successive halving within about `rollouts` play-outs."""
        alive = self.options.copy()
        if len(alive) == 1:
            return alive
        guesses = self.guesses(max(1, rollouts // _ROLLOUTS_A_GUESS))
        totals = {option: 0.0 if option is alive[0] else -_HANDICAP for option in alive}
        stages = (len(alive) - 1).bit_length()
        dropped: list[Option] = []
        played = 0
        while len(alive) > 1:
            trials = max(1, rollouts // stages // len(alive))
            worlds = [guesses[(played + trial) % len(guesses)] for trial in range(trials)]
            played += trials
            for option, values in zip(alive, self.values(alive, worlds), strict=True):
                for value in values:
                    totals[option] += value
            alive.sort(key=lambda option: -totals[option])
            half = (len(alive) + 1) // 2
            alive, dropped = alive[:half], alive[half:] + dropped
        return alive + dropped

    def guesses(self, number: int) -> list[list[Cards]]:
        return [self._guesser.guess() for _ in range(number)]

    def forget_chain(self) -> None:
        self._guesser.forget_chain()

    def values(self, rivals: list[Option], worlds: list[list[Cards]]) -> list[list[float]]:
        """Each option's result in each world. All meet the same fresh luck in a world."""
        lucks = [self._rng.word() for _ in worlds]
        results = []
        for option in rivals:
            playout = option.playout(self._standing, INSTINCT)
            values = []
            for hands, luck in zip(worlds, lucks, strict=True):
                hands[self._seat] = option.hand
                values.append(playout.value(hands, luck))
            results.append(values)
        return results
