"""The Expert level."""

from rummy_cli.bots.expert.evaluator import Evaluator, evaluator_for
from rummy_cli.bots.expert.search import DEFAULT_BUDGET, Search
from rummy_cli.engine.bitset import Cards
from rummy_cli.engine.moves import Move, as_chosen
from rummy_cli.engine.view import View


class Expert:
    """Makes the play that `Search` ranks first. It uses no chance, and remembers only its plan."""

    def __init__(self, budget: int = DEFAULT_BUDGET, evaluator: Evaluator | None = None) -> None:
        self._budget, self._evaluator = budget, evaluator
        self._plan: list[Move] = []
        self._expected: tuple[Cards, list[Move]] | None = None  # The view that the plan is for.

    def choose(self, view: View) -> Move:
        if not self._plan or self._expected != (view.hand_bits, view.table.moves):
            evaluator = self._evaluator or evaluator_for(view.table.start.players)
            self._plan = Search(view, evaluator, self._budget).ranked()[0].moves.copy()
        move = self._plan.pop(0)
        self._expected = (view.hand_bits ^ move.bits, [*view.table.moves, move])
        return as_chosen(move)
