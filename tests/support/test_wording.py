"""The English of messages: lists, counts, and players whose names are pronouns."""

import pytest

from helpers import POOR_HAND, WINNING_HAND, deal_file, rummy
from rummy_cli.support.wording import as_object, counted, does, listed, possessive


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        ("Me", ["My hand", "I draw 8h", "I go rummy!", "I win the game"]),
        ("James", ["James' hand", "James draws 8h", "James goes rummy!"]),
    ],
)
def test_names_read_as_english(name, phrases):
    deal = deal_file(WINNING_HAND, POOR_HAND)
    done = rummy("hard", "--from", deal, "--name", name, input="d\nm; 8h")
    assert [phrase for phrase in phrases if phrase not in done.stdout] == []


@pytest.mark.parametrize(
    ("name", "forms"),
    [
        ("YOU", ("You go out", "you", "your", "Your")),
        ("I", ("I go out", "me", "my", "My")),
        ("Ann", ("Ann goes out", "Ann", "Ann's", "Ann's")),
    ],
)
def test_a_name_takes_each_place_in_a_sentence(name, forms):
    owners = possessive(name), possessive(name, starts_sentence=True)
    assert (does(name, "go out"), as_object(name), *owners) == forms


def test_lists_and_counts():
    assert [listed("a"), listed("ab", "or"), listed("abc")] == ["a", "a or b", "a, b and c"]
    assert [counted(number, "card") for number in (1, 1200)] == ["1 card", "1,200 cards"]
