"""The progress bar, on a pretended terminal and clock."""

import pytest

from rummy_cli.ui.reports import progress_bar
from rummy_cli.ui.reports.progress_bar import ProgressBar


@pytest.fixture(autouse=True)
def always_due(monkeypatch):
    monkeypatch.setattr(progress_bar, "can_redraw", lambda _: True)
    monkeypatch.setattr(progress_bar, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(progress_bar, "_SECONDS_BETWEEN_DRAWS", 0)


def test_the_bar_is_drawn_over_itself_and_then_wiped(capsys):
    with ProgressBar() as bar:
        bar.update(20, 100, "hard 90%")
        bar.update(50, 100, "hard 91%")
    _, first, second, wipe, _ = capsys.readouterr().err.split("\r")
    assert first.startswith("hard 90% ##........ 20/100 ") and not wipe.strip()
    assert second.startswith("hard 91% #####..... 50/100 ")


def test_a_screen_reader_gets_one_sentence(capsys):
    with ProgressBar(plain=True) as bar:
        for done in range(13):
            bar.update(done, 13)
    assert capsys.readouterr().err == "Working. This takes a moment.\n"
