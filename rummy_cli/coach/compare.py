"""What the levels would have done at each recorded decision, from that seat's view."""

from collections.abc import Iterator
from typing import NamedTuple

from rummy_cli.coach.decisions import Decision, decisions
from rummy_cli.coach.weighing import same_play
from rummy_cli.engine.legality import judge
from rummy_cli.engine.moves import LAYOFF, MELD, Move, cards_of
from rummy_cli.engine.players import Kind
from rummy_cli.engine.view import Bot, View
from rummy_cli.seating.seats import BotSeats
from rummy_cli.support.errors import BotError
from rummy_cli.transcript.reader import Transcript


class Comparison(NamedTuple):
    """A recorded decision, beside what some levels would have played there."""

    decision: Decision
    plays: list[list[Move]]  # The play of each level.

    def agreements(self) -> list[bool]:
        """Say for each level whether it would have made the play that was made."""
        return [same_play(play, self.decision.played) for play in self.plays]


def compare(transcript: Transcript, kinds: list[Kind]) -> Iterator[Comparison]:
    """Put each decision of a game to a fresh bot of each kind, as if it were that bot's first."""
    with BotSeats(kinds) as seats:
        for number, decision in enumerate(decisions(transcript)):
            if _is_cut_short(decision):
                continue
            try:
                bots = [seats.bot(index, 0, number) for index in range(len(kinds))]
                yield Comparison(decision, [bot_play(bot, decision.view) for bot in bots])
            except BotError as error:
                error.add_note(f"It was asked about the decision on line {decision.line}.")
                raise


def _is_cut_short(decision: Decision) -> bool:
    """Whether the transcript stops in the middle of this turn, after a lay and before a discard."""
    ends_with_a_lay = decision.played[-1].kind in (MELD, LAYOFF)
    return ends_with_a_lay and cards_of(decision.played) != decision.view.hand_bits


def bot_play(bot: Bot, view: View) -> list[Move]:
    """Ask a bot for its draw or take, or once it has drawn, for the rest of its turn."""
    view = view.copy()
    moves = [judge(view, bot.choose(view))]
    while moves[-1].kind in (MELD, LAYOFF) and moves[-1].bits != view.hand_bits:
        view.apply(moves[-1])
        moves.append(judge(view, bot.choose(view)))
    return moves
