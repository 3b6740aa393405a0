import pytest

from rummy_cli import RummyError
from rummy_cli.sitting.guest_names import checked_name


@pytest.mark.parametrize(
    "name", ["सुरेश", "தமிழ்", "สมศักดิ์", "O’Neil", "O'Brien", "דוד2", "李明", "Jo-Ann B.", "A" * 20]
)
def test_a_name_may_be_in_any_script(name):
    assert checked_name(name, ["North"]) == name


def test_spaces_are_tidied():
    assert checked_name(" Mary \t Ann ", []) == "Mary Ann"


@pytest.mark.parametrize("name", ["North", "NORTH", "Ｎorth", " north"])
def test_a_name_belongs_to_one_person(name):
    with pytest.raises(RummyError, match="already called"):
        checked_name(name, ["North"])


@pytest.mark.parametrize(
    "name",
    [
        *("you", "", "A" * 21, "\x1b[2J", "a\u202eb", "x#(", "\u0941a"),
        *("\u3164", "\u115f", "\uffa0", "North\u3164", "North\ufe0f", "North\u034f"),  # Invisible.
    ],
)
def test_a_name_is_short_visible_text(name):
    with pytest.raises(RummyError, match="your own name"):
        checked_name(name, ["North"])
