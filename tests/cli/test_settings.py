"""`rummy settings`, and the other words that people try at the shell."""

import pytest

from helpers import rummy
from helpers.saves import BEGUN, FINISHED, write_saves
from rummy_cli.storage.record import Record
from rummy_cli.storage.settings import setting


@pytest.mark.parametrize(
    ("words", "name", "value"),
    [
        ("settings pace 0", "pace", "0"),
        ("pace 1.5", "pace", "1.5"),
        ("settings tutor on", "tutor", "usual"),
        ("settings keys", "view", "keys"),
        ("settings four color yes", "four-colour", "on"),
        ("settings opponents hard, easy", "opponents", "hard easy"),
        ("settings rules aces high", "rules", "standard ace=high target=100"),
    ],
)
def test_a_setting_is_changed_and_then_shown(words, name, value):
    assert rummy(*words.split()).stdout == f"{name}: {value}\n"
    assert setting(Record(pytest.fail), name) == value
    assert f"{name}: {value} (" in rummy("settings").stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("pace 9", "cannot set pace: it takes 0 to 5 seconds, not '9'"),
        ("pace nan", "it takes 0 to 5 seconds"),
        ("tutr on", "did you mean tutor"),
        ("casual", "casual what?"),
        ("opponents bot.py:Bot", "it takes 1 to 5 of"),
    ],
)
def test_a_bad_setting_is_refused_and_nothing_is_stored(home, words, cause):
    done = rummy("settings", *words.split())
    assert done.returncode == 2 and cause in done.stderr and not home.exists()


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("resume 2", "North"),
        ("rules", "ace=low"),
        ("review", "decision"),
        ("analyse", "decision"),
        ("tips", "rummy"),
        ("history", "North"),
    ],
)
def test_a_word_does_the_obvious_thing(home, word, expected):
    write_saves(home, a=BEGUN, b=FINISHED)
    done = rummy(*word.split())
    assert done.returncode == 0 and expected in done.stdout
