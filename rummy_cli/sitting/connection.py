"""A front end's connection to a sitting, which is all that the front end is given."""

from collections import deque
from collections.abc import Callable, Iterator

from rummy_cli.sitting.events import Event
from rummy_cli.sitting.waits import OnProgress, Wait


class Connection:
    """Carries lines from one keyboard to the controller, and events and waits back to its screen.

    A front end shows `events()`, reads `waiting`, and calls `send`, until `is_over`.
    """

    def __init__(self, receive: Callable[[str], None], step: Callable[[], bool]) -> None:
        """Connect to a controller, given as two functions.

        `receive` takes a line. `step` moves the sitting on, and returns whether it could.
        """
        self._receive, self._step = receive, step
        self._posted: deque[Event | Wait | None] = deque()
        self.waiting: Wait | None = None
        self.is_over = False
        # The front end sets these two. `on_news` is called from whichever thread posts.
        self.on_progress: OnProgress = lambda done, total: None
        self.on_news: Callable[[], None] = lambda: None
        # The server sets this. It is called before a line is sent, and may sleep to slow a flood.
        self.throttle: Callable[[str], None] = lambda line: None

    def send(self, line: str) -> None:
        """Send a line to the controller. What follows from it comes through `events`."""
        self.waiting = None
        self.throttle(line)
        self._receive(line)

    def events(self) -> Iterator[Event]:
        """Run the sitting and yield its events, until it needs a line (`waiting`) or `is_over`."""
        while not self.is_over and (self._posted or self._step()):
            if not self._posted:
                continue
            item = self._posted.popleft()
            if isinstance(item, Event):
                yield item
            else:
                self.waiting, self.is_over = item, item is None

    def has_news(self) -> bool:
        """Whether events or a new wait are queued, as when somebody at a hosted table has moved."""
        return bool(self._posted)

    def post(self, item: Event | Wait | None) -> None:
        """Queue an event or the next wait for the front end. None ends the connection."""
        self._posted.append(item)
        self.on_news()
