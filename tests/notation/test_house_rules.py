"""House rules as words: reading them, writing them, and refusing bad ones."""

import random

import pytest

from helpers import random_rules
from rummy_cli import RummyError
from rummy_cli.notation.house_rules import parse_rules, rules_text


@pytest.mark.parametrize(
    ("words", "written"),
    [
        ("", "standard target=100"),
        ("club,target=500", "club target=500"),
        ("ace=high standard", "standard ace=high target=100"),
        ("ROUND-THE-CORNER ace-points = 5, block", "block ace=wrap ace-points=5 target=100"),
        ("ace=high round-the-corner", "round-the-corner target=100"),
    ],
)
def test_rule_words(words, written):
    assert rules_text(parse_rules(words)) == written
    assert parse_rules(written) == parse_rules(words)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("clubb", "did you mean club"),
        ("ace=middle", "low, high or wrap"),
        ("target=0", "1 to 10000"),
        ("target=10001", "1 to 10000"),
        ("ace-points=16", "1 to 15"),
        ("target=" + "9" * 5000, "whole number"),
    ],
)
def test_bad_rule_words(words, cause):
    with pytest.raises(RummyError, match=cause):
        parse_rules(words)


@pytest.mark.parametrize("seed", range(40))
def test_any_rules_read_back_from_their_words(seed):
    rules = parse_rules(random_rules(random.Random(seed), 2))
    assert parse_rules(rules_text(rules)) == rules
