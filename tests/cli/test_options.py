"""The options that several commands share."""

from helpers import rummy, rummy_json


def test_a_second_rules_option_takes_the_place_of_the_first_with_a_warning():
    done = rummy("--rules", "club", "--rules", "target=50", "--save", "g.rummy")
    assert "only the last --rules counts" in done.stderr and "club,target=50" in done.stderr
    assert rummy_json("replay", "g.rummy")["rules"] == "standard target=50"
