"""A transcript with the coach's comments, for `analyze --annotate`."""

from collections import defaultdict

from rummy_cli.coach.review import Review
from rummy_cli.notation.marks import unmarked
from rummy_cli.transcript.text_lines import END_OF_FILE, LINE_END
from rummy_cli.ui.drawing.styled_text import safe


def annotated(text: str, review: Review) -> str:
    """Return a transcript's text, unchanged but for comment lines under each mistake."""
    comments: dict[int, list[str]] = defaultdict(list)
    for each in review.findings:
        if mistake := each.mistake:
            verdict = f"Coach: {mistake.kind}, {mistake.verdict}. Better: {mistake.better}"
            comments[each.decision.line] += filter(None, [verdict, mistake.reason])
    lines = LINE_END.split(text.rstrip(END_OF_FILE).rstrip())[::2]  # Without their endings.
    written = []
    for number, line in enumerate(lines, 1):
        new = [f"# {safe(unmarked(comment))}" for comment in comments[number]]
        is_annotated = lines[number : number + len(new)] == new
        written += [line] if is_annotated else [line, *new]
    return "".join(f"{line}\n" for line in written)
