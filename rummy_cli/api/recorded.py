"""The public functions that study a recorded game, decision by decision."""

from collections.abc import Iterable, Mapping, Sequence

from rummy_cli.api.matches import entrants
from rummy_cli.coach import compare as comparing
from rummy_cli.coach.coach import read_against
from rummy_cli.coach.decision_rows import ComparedDecision, JudgedDecision, judged_decision
from rummy_cli.public.game import Game, Seat, source_of


def analyze(game: Game, against: str | Iterable[str] | None = None) -> list[JudgedDecision]:
    """Judge each decision of a game, as `rummy analyze` does. `against` is as for `advise`."""
    from rummy_cli.coach.review import Brief, review  # It loads numpy.

    file, transcript = source_of(game)
    found = review(transcript, brief=Brief(against=read_against(against)))
    return [judged_decision(file, each) for each in found.findings]


def compare(game: Game, levels: Sequence[Seat] | Mapping[str, Seat]) -> list[ComparedDecision]:
    """Ask each of these bots about every decision of a game, as `rummy replay --compare` does.

    The bots are given as the seats of `simulate` are.
    """
    (file, transcript), kinds = source_of(game), entrants(levels)
    comparing.check_bots(kinds)
    return [each.public(file) for each in comparing.compare(transcript, kinds)]
