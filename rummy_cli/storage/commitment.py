"""Once its first round is scored, a player is committed to a rated game: it cannot vanish.

Help or a chosen seed then costs the player a win's rating, and does not spare them a loss's.
A game that was left must be finished or resigned before the next rated one.
"""

from rummy_cli.engine.game import GameState
from rummy_cli.storage.rating import why_unrated
from rummy_cli.storage.results import counted_day
from rummy_cli.transcript import tags


def is_committed(game: GameState) -> bool:
    """Whether the game is rated, unfinished, and has had its first round scored."""
    if not game.rounds or tags.is_finished(game) or why_unrated(game):
        return False
    # A take-back can return to the first round, and then only its tag tells of the score.
    return game.rounds[0].outcome is not None or tags.had_late_help(game)


def must_be_settled(game: GameState) -> bool:
    """Whether the game must be finished or resigned before another rated game begins.

    A game that an earlier release began has no mode, and was left in good faith.
    """
    return tags.mode_of(game) == tags.RATED and is_committed(game)


def help_needs_consent(game: GameState) -> bool:
    """Whether to ask before giving help, because it would be the first in a committed game."""
    return is_committed(game) and not tags.is_assisted(game)


def is_guarded(game: GameState) -> bool:
    """Whether help would cost something: the game is in play, and rated or a daily of its day."""
    if tags.is_finished(game) or tags.is_assisted(game):
        return False
    is_undecided = tags.mode_of(game) == tags.UNDECIDED
    return why_unrated(game) is None or is_undecided or counted_day(game) is not None


def cost_of_help(game: GameState) -> str:
    """Say what the first help in a guarded game does to it."""
    if tags.daily_date(game):
        return "this attempt does not count as your daily"
    if is_committed(game):
        return "this game is rated if you lose, and not if you win"
    return "this game is unrated"


def note_help(game: GameState) -> None:
    """Tag the game for a hint, the tutor or a take-back. Call it before the move is taken back."""
    if not tags.is_assisted(game):
        tags.tag_assisted(game, is_late=is_committed(game))


def note_chosen_seed(game: GameState) -> None:
    """Tag a resumed game whose remaining deals come from a seed that the player chose.

    That unrates the game in its first round, and later it counts as help.
    """
    if is_committed(game):
        note_help(game)
    elif tags.how_dealt(game) == tags.FRESH:
        tags.tag_how_dealt(game, tags.CHOSEN)


def set_mode(game: GameState, is_casual: bool | None, is_new: bool) -> None:
    """Tag a game that the player sits down to as casual or as rated, where that is still open.

    A resumed game may become casual until the player is committed to it, and never becomes rated.
    `is_casual` is None if the setting cannot be read, and a new game then waits until it can.
    """
    if tags.mode_of(game) == tags.UNDECIDED:
        del game.tags["mode"]
        is_new = True
    if is_casual and (is_new or not is_committed(game)):
        tags.tag_mode(game, tags.CASUAL)
    elif is_new and not why_unrated(game):
        tags.tag_mode(game, tags.UNDECIDED if is_casual is None else tags.RATED)
