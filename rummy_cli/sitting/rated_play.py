"""What a person is asked and told about their rating at the table.

`storage/commitment.py` decides when a rated game can no longer vanish. The questions here come
before anything is lost by that, and a script is never asked.
"""

import time
from collections.abc import Iterator

from rummy_cli.bots.roster import rating_of
from rummy_cli.engine.game import GameState
from rummy_cli.sitting.announcements import round_title, standings
from rummy_cli.sitting.events import Refused, Said
from rummy_cli.sitting.waits import Awaited, Steps, Wait, answer_to, menu, yes_or_no
from rummy_cli.storage.commitment import help_needs_consent, is_committed
from rummy_cli.storage.rating import rated_games, why_unrated
from rummy_cli.storage.record import PlayRecord, Record
from rummy_cli.storage.resigning import resign_save
from rummy_cli.storage.results import counted_day
from rummy_cli.storage.saved_games import SavedGame
from rummy_cli.storage.settings import is_on
from rummy_cli.transcript import tags

CONTINUE, RESIGN = "continue", "resign"
_SETTLING = {
    CONTINUE: "play on from where you left it",
    RESIGN: "count it as a loss, and begin the new game",
    "quit": "decide later",
}
_COST_OF_HELP = "this game is rated if you lose, and not if you win"


def is_casual(record: Record) -> bool | None:
    """Whether the person has asked for no rating. None while that setting cannot be read."""
    return is_on(record, "casual") if record.knows_setting("casual") else None


def agrees_to_help(game: GameState, what: str) -> Steps[bool]:
    """Return whether to give help, such as "a hint". Ask first if a win would then go unrated."""
    if not help_needs_consent(game):
        return True
    question = f"With {what}, {_COST_OF_HELP}. Go on?"
    return bool((yield from yes_or_no(game.human_seats()[0], question)))


def cost_of_first_help(game: GameState) -> list[str]:
    """Return a notice that help now makes the game unrated or its daily uncounted, or else [].

    Call it before the help is noted. Where `agrees_to_help` asks, there is no notice.
    """
    if counted_day(game):
        return ["With help, this attempt does not count as your daily."]
    if why_unrated(game) is None and not tags.is_assisted(game) and not help_needs_consent(game):
        return ["This game is now unrated."]
    return []


def resigning_question(game: GameState) -> str:
    """Return the question before a resignation, which says what it would cost."""
    if counted_day(game):
        return "Resign, and lose this attempt at today's daily?"
    if why_unrated(game):
        return "Resign, and count this game as a loss?"
    way_out = "" if is_committed(game) else "In the first round, quit or new costs nothing. "
    return f"{way_out}Resign, and count this game as a rated loss?"


def ask_how_to_settle(left: GameState) -> Steps[str | None]:
    """Ask what to do with a rated game that was left: CONTINUE, RESIGN, or None to leave."""
    where = round_title(left.rules, len(left.rounds))
    yield Said([f"You left a rated game unfinished. {where}. {standings(left)}."], "bold")
    question = "Continue it, or resign it? [continue]"
    wait = Wait(Awaited.CHOICE, left.human_seats()[0], question, menu(_SETTLING), CONTINUE)
    while (answer := (yield from answer_to(wait))) is not None:
        if answer in ("c", CONTINUE):
            return CONTINUE
        if answer in ("r", RESIGN):
            return RESIGN
        yield Refused("Type continue, resign or quit.")
    return None


def resign_left_game(left: SavedGame, record: PlayRecord) -> str:
    """Resign a rated game that was left, and say what that did to the rating."""
    began = time.time()
    resigned = resign_save(left.path, record)
    return f"You resigned the game that you left. {rating_news(resigned, record, began)}"


def remarks_on_rating(game: GameState) -> Iterator[str]:
    """Yield what to say on sitting down: the rival's strength, and what help has cost."""
    rivals = [seat for seat in range(len(game.players)) if tags.is_own_rival(game, seat)]
    if rivals:
        rating, reason = rating_of(game.players[rivals[0]].kind), why_unrated(game)
        yield f"Your rival plays at {rating}." + (f" Not rated: {reason}." if reason else "")
    if tags.had_late_help(game):
        yield f"Since you had help, {_COST_OF_HELP}."


def rating_news(game: GameState, record: Record, began: float, is_saved: bool = True) -> str:
    """Say what the game that has just ended did to the rating, or why it is not rated.

    `began` is the Unix time at which this spell of play began. A result older than that is from an
    earlier finish of the same game.
    """
    if reason := why_unrated(game):
        return f"Not rated: {reason}."
    entries = record.entries()
    for entry, before, after in rated_games(entries):
        if entry.game_id == game.tags["id"] and entry.finished_at >= began:
            value, (low, high) = round(after.value), after.interval
            change = value - round(before.value)
            return f"Your rating: {value} ({change:+}), likely between {low} and {high}."
    if any(entry.game_id == game.tags["id"] for entry in entries):
        return "Not rated: this game has been finished before, and counts once."
    if not is_saved:
        return "Neither the game nor the record can be written. To keep the result, type save FILE."
    return "This game will be rated once the record can be written."
