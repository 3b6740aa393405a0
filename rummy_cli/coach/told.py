"""What a player has heard from the coach, so that it need not repeat. It loads no numpy."""

from rummy_cli.engine.players import Kind


class Told:
    """What the coach has already said to one player, in one game or one review."""

    def __init__(self) -> None:
        self._subjects: set[object] = set()
        self.levels: dict[int, Kind] = {}  # By seat: whom the coach last said it takes them for.

    def is_new(self, subject: object) -> bool:
        """Return whether this subject comes up for the first time, and note it as told."""
        is_new = subject not in self._subjects
        self._subjects.add(subject)
        return is_new
