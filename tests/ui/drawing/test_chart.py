"""The one small chart."""

from rummy_cli.ui.drawing.chart import chart


def drawn(*arguments, **options):
    return ["".join(span.text for span in line) for line in chart(*arguments, **options)]


def test_each_column_has_its_star_and_a_row_may_have_a_note():
    assert drawn([1, None, 0], ["9", "0"], {1: "Hard"}) == ["9 |  *", "0 |*    Hard"]


def test_stars_are_joined_to_a_baseline():
    assert drawn([0, 2, 3], "abcd", baseline=2) == ["a |*", "b |:", "c |-*-", "d |  *"]
