"""The report of `analyze` on a folder."""

from rummy_cli.coach.summary import PlayerSummary, Summary
from rummy_cli.ui.reports.summary import summary_report


def test_an_entrant_that_made_no_decision_is_not_listed_as_the_best():
    players = {"Hung": PlayerSummary(games=1), "Ann": PlayerSummary(1, decisions=9, lost=1)}
    lines = summary_report(Summary(1, players), 80)
    assert [line[0].text.split()[0] for line in lines[2:4]] == ["Ann", "Hung"]
