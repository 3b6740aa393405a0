"""`replay --compare`: what the levels would have done."""

from helpers import (
    ROOT,
    rummy,
    rummy_json,
)


def test_a_level_always_agrees_with_itself():
    report = rummy_json("replay", ROOT / "transcripts/hard.rummy", "--compare", "easy,hard")
    seat = [player["kind"] for player in report["players"]].index("hard")
    agreement = report["agreement"][seat]
    assert agreement["agreed"]["easy"] < agreement["agreed"]["hard"] == agreement["decisions"]
    assert "100%" in rummy("replay", ROOT / "transcripts/hard.rummy", "--compare", "hard").stdout
