"""The commands that lead from the table to the rest of a player's things: record and settings."""

from rummy_cli.sitting.commands.request import (
    DeclinedError,
    Request,
    Resume,
    Sequel,
    Then,
    Tutoring,
)
from rummy_cli.sitting.events import (
    Aside,
    Display,
    DisplayChosen,
    GamesListed,
    LookChanged,
    Said,
    StatsShown,
)
from rummy_cli.sitting.rated_play import agrees_to_help, cost_of_first_help
from rummy_cli.sitting.waits import Steps, computed
from rummy_cli.storage import settings
from rummy_cli.storage.catch_up import catch_up
from rummy_cli.storage.commitment import is_committed, set_mode
from rummy_cli.storage.saved_games import latest_unfinished, listing, numbered
from rummy_cli.support.errors import RummyError
from rummy_cli.transcript.tags import is_finished


def daily(request: Request) -> Sequel:
    """Ask for today's daily deals to follow."""
    return Then.DAILY


def learn(request: Request) -> Sequel:
    """Ask for the lesson, after which the game goes on."""
    return Then.LEARN


def practise(request: Request) -> Sequel:
    """Ask for puzzles. After a game, they begin with its mistakes."""
    return Then.PRACTISE


def resume(request: Request) -> Resume:
    """Ask to continue the latest game that was left, or the one with that number in `games`."""
    autosave, word = request.game.autosave, request.argument
    if word and not (word.isdecimal() and len(word) < 7):
        raise RummyError("type resume alone, or with a game's number from games")
    if word:
        return Resume(numbered(autosave.record, int(word)))
    if path := latest_unfinished(autosave.record, besides=autosave.paths):
        return Resume(path)
    raise RummyError("there is no other unfinished game")


def stats(request: Request) -> Steps[None]:
    """Show the player's record, rating, dailies and habits."""
    from rummy_cli.study.overview import overview_of  # A game alone does not need it.

    record = request.game.autosave.record
    if overview := (yield from computed(lambda progress: overview_of(record, progress))):
        yield StatsShown(overview)
    else:
        raise RummyError("your record cannot be read just now")


def games(request: Request) -> Steps[None]:
    """List the player's latest saved games."""
    catch_up(request.game.autosave.record)
    yield GamesListed(listing(request.game.autosave.record, everything=False))


def change_settings(request: Request) -> Steps[Sequel | None]:
    """List what is remembered, or change one setting, which takes effect at once."""
    game, (text, word, rest) = request.game, request.typed
    record, change = game.autosave.record, text if word in settings.SETTINGS else rest
    if not rest:
        yield Said([*settings.settings_lines(record), "To change one: settings pace 0"])
        return None
    name, value = settings.read_change(change)
    if name == "view":
        return DisplayChosen(Display(value))
    if name == "tutor" and value != "off":
        if not (yield from agrees_to_help(game.state, "the tutor")):
            raise DeclinedError("The tutor stays away.")
        yield Aside(cost_of_first_help(game.state) if game.is_in_play() else [], "note")
    settings.remember(record, name, value)
    if name == "casual" and not is_finished(game.state):
        set_mode(game.state, value == "on", is_new=False)
        game.save()
    is_for_later = name in ("opponents", "rules") or (
        name == "casual" and (value == "off" or is_committed(game.state))
    )
    yield LookChanged(
        float(settings.setting(record, "pace")), settings.is_on(record, "four-colour")
    )
    if name == "tutor" and request.policy.may_have_tutor:
        return Tutoring(None if value == "off" else value)
    yield Said([f"{name}: {value}{', from the next game on' if is_for_later else ''}."])
    return None
