"""Expert as a bot that can take a seat."""

from rummy_cli.bots.expert.matchup import Matchup, among_equals
from rummy_cli.bots.expert.search import DEFAULT_BUDGET, Search
from rummy_cli.engine.bitset import Cards
from rummy_cli.engine.moves import Move, as_chosen
from rummy_cli.engine.view import View


class Expert:
    """The bot that makes the play which `Search` ranks first.

    It uses no chance, and remembers only the moves that are left of the play it has begun. `budget`
    is that of `Search`, and it takes its opponents for equals unless it is given a `matchup`.
    """

    def __init__(self, budget: int = DEFAULT_BUDGET, matchup: Matchup | None = None) -> None:
        self._budget, self._matchup = budget, matchup
        self._plan: list[Move] = []  # The moves that are left of the chosen play.
        # The hand and the round's moves that the plan expects next. With any others it is dropped.
        self._expected: tuple[Cards, list[Move]] | None = None

    def choose(self, view: View) -> Move:
        if not self._plan or self._expected != (view.hand_bits, view.table.moves):
            matchup = self._matchup or among_equals(view.table.start.players)
            self._plan = Search(view, matchup, self._budget).ranked()[0].moves.copy()
        move = self._plan.pop(0)
        self._expected = (view.hand_bits ^ move.bits, [*view.table.moves, move])
        return as_chosen(move)
