"""The report of `simulate`."""

import pytest

from helpers.matches import match_of, result_of
from rummy_cli.ui.reports.match import match_report, short_names


@pytest.mark.parametrize(("players", "interval"), [(2, "91.2%-100.0%"), (6, "91%-100%")])
def test_the_intervals_by_seat_fit_in_80_columns(players, interval):
    result = result_of(*["0" * players] * 40)
    result.players[0].name = "A name of 20 letters"
    lines = [
        "".join(span.text for span in line) for line in match_report(match_of(), result, True, 80)
    ]
    at = next(at for at, line in enumerate(lines) if line.startswith("Win rate in seat"))
    assert lines[at + 2].split() == [interval] * players
    assert max(map(len, lines[at:])) <= 80


def test_long_names_keep_what_tells_them_apart():
    names = [
        "The Wednesday club, table 1",
        "The Wednesday club, table 2",
        "The Thursday club's bot",
    ]
    assert short_names(names) == [
        "~esday club, table 1",
        "~esday club, table 2",
        "The Thursday club's~",
    ]
