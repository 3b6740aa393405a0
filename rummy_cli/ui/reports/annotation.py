"""A transcript with the coach's comments, for `analyze --annotate`."""

from collections import defaultdict

from rummy_cli.coach.review import Review, explain
from rummy_cli.engine.game import GameState
from rummy_cli.transcript.text_lines import END_OF_FILE, LINE_END
from rummy_cli.ui.drawing.styled_text import safe


def annotated(text: str, game: GameState, review: Review) -> str:
    """The file's own text stays as it is, and each mistake gets comment lines under it."""
    comments: dict[int, list[str]] = defaultdict(list)
    for each in review.findings:
        if each.lesson is not None:
            _, better, why = explain(each, game.names())
            comments[each.decision.line] += [f"Coach: {each.lesson}. {better}", why]
    lines = LINE_END.split(text.rstrip(END_OF_FILE).rstrip())[::2]  # Without their endings.
    written = []
    for number, line in enumerate(lines, 1):
        new = [f"# {safe(comment)}" for comment in comments[number]]
        is_annotated = lines[number : number + len(new)] == new
        written += [line] if is_annotated else [line, *new]
    return "".join(f"{line}\n" for line in written)
