"""A recorded decision as programs are given it: an object, a JSON entry, or a row of a CSV."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rummy_cli.coach.decisions import Decision
from rummy_cli.engine.bitset import card_name, card_names
from rummy_cli.engine.moves import play_text
from rummy_cli.notation.marks import unmarked
from rummy_cli.public.view import View, snapshot

if TYPE_CHECKING:
    from rummy_cli.coach.review import Finding

FIRST_COLUMNS = ("position", "round", "seat", "player", "hand", "melds", "top", "played", "line")


@dataclass(frozen=True)
class RecordedDecision:
    """One decision of a recorded game: where it is, what its seat knew, and what was played."""

    position: str  # FILE:LINE or FILE:LINE+, as `rummy hint` and `rummy replay` take it.
    line: int  # The line of the play's last move.
    round: int
    seat: int
    played: str
    view: View

    def as_json(self) -> dict[str, object]:
        """Return the decision as the command's `--json` has it."""
        return {key: value for key, value in vars(self).items() if key != "view"}

    def as_row(self, names: list[str]) -> dict[str, object]:
        """Return the decision as the command's `--csv` has it. `names` are the players'."""
        view, row = self.view, dict.fromkeys(FIRST_COLUMNS, object())
        row["player"], row["hand"] = names[view.seat_index], card_names(view.hand_bits)
        row["melds"] = "; ".join(" ".join(map(str, meld)) for meld in view.melds)
        row["top"] = card_name(view.table.top) if view.table.top else ""
        for key, value in self.as_json().items():
            if isinstance(value, dict):
                row |= value
            else:
                row[key] = " ".join(value) if isinstance(value, list) else value
        return row


@dataclass(frozen=True)
class JudgedDecision(RecordedDecision):
    """A decision with the coach's verdict on it, as `analyze` gives it."""

    best: str
    against: list[str]  # The levels that the opponents were taken for, in playing order.
    cost: float  # In points, allowing for the score.
    loss: float  # The chance of winning the game that was given up.
    error: float  # A smaller loss than this may be none.
    points: float  # The expected points of the round that were given away.
    mistake: bool
    grade: str | None
    lesson: str | None  # The kind of mistake.
    reason: str | None


@dataclass(frozen=True)
class ComparedDecision(RecordedDecision):
    """A decision beside what some bots would have played there, as `compare` gives it."""

    levels: dict[str, str]  # Each bot's play, by its name.


def judged_decision(file: str, finding: "Finding") -> JudgedDecision:
    """Return one of a review's findings in its public form."""
    from rummy_cli.coach.reasons.explaining import NO_ONE_CAUSE  # It loads numpy.

    mistake = finding.mistake
    return JudgedDecision(
        **recorded_fields(file, finding.decision),
        best=play_text(finding.best),
        against=list(map(str, finding.against)),
        cost=round(finding.cost, 2),
        loss=round(finding.loss, 6),
        error=finding.error,
        points=round(finding.points, 2) + 0.0,  # Adding 0 turns -0.0 into 0.0.
        mistake=mistake is not None,
        grade=mistake.grade.value if mistake else None,
        lesson=mistake.kind.value if mistake else None,
        reason=unmarked(mistake.reason or NO_ONE_CAUSE) if mistake else None,
    )


def recorded_fields(file: str, decision: Decision) -> dict[str, Any]:
    """Return the fields of a `RecordedDecision`, by name."""
    return {
        "position": decision.position_in(file),
        "line": decision.line,
        "round": decision.round_index + 1,
        "seat": decision.seat + 1,
        "played": play_text(decision.played),
        "view": snapshot(decision.view),
    }
