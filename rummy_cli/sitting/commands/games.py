"""The commands about whole games: saving, leaving, resigning, reviewing and starting one."""

import re
from functools import lru_cache
from pathlib import Path

from rummy_cli.engine.game import GameState
from rummy_cli.engine.moves import DRAW, DRAW_MOVE
from rummy_cli.engine.round import Deal
from rummy_cli.engine.rules import MAX_PLAYERS
from rummy_cli.notation.plain_text import plain
from rummy_cli.sitting.announcements import game_result
from rummy_cli.sitting.audience import Role
from rummy_cli.sitting.chooser import choose_game
from rummy_cli.sitting.commands.request import DeclinedError, Request, Sequel, Then
from rummy_cli.sitting.events import GameEnded, Reviewed, Said
from rummy_cli.sitting.live_game import LiveGame
from rummy_cli.sitting.new_games import (
    NEW_GAME_HELP,
    NextGame,
    game_words,
    read_new_game,
    same_again,
)
from rummy_cli.sitting.rated_play import resigning_question
from rummy_cli.sitting.waits import OnProgress, Steps, computed, yes_or_no
from rummy_cli.storage import resigning
from rummy_cli.storage.autosave import check_folder
from rummy_cli.support.errors import RummyError, UnreadableMoveError
from rummy_cli.support.wording import listed
from rummy_cli.transcript.reader import Transcript, read_file, read_text
from rummy_cli.transcript.writer import game_text

# The ways in which people ask to save, such as "please save the game as x.rummy and quit".
_SAVE = re.compile(
    r""".*? save \b
    (?: \s+ (?:(?:the|this|my)\s+)? (?:game|it) (?=\s|$) )?
    (?: \s+ (?:as|to|in) (?=\s|$) )?
    (?P<name> .*? )
    (?: [\s,]+ (?:now|please) )?
    (?P<leaves> [\s,]+ (?:and|then|&) \s+ (?:quit|exit|leave) )? \.? \s*""",
    re.IGNORECASE | re.VERBOSE,
)


def save(request: Request) -> Steps[Sequel | None]:
    """Say where the game is saved, or save it to one more file. `save and quit` also leaves."""
    game, said = request.game, _SAVE.fullmatch(request.typed.text)
    name = said["name"].strip() if said else request.argument
    if " " in name and not re.search(r"""[./\\"'“”]""", name):
        raise UnreadableMoveError(f'save where? Type save FILE, or for that name: save "{name}"')
    name = name.strip("\"'“”")
    if plain(name):
        yield Said([f"Saved to {_save_copy(game, name)}, and later moves will be too."])
    else:
        game.save()
        if not game.autosave.paths:
            raise RummyError("this game is not being saved yet: type save FILE")
        yield Said([f"Every move is saved in {listed(map(str, game.autosave.paths))}"])
    return Then.LEAVE if said and said["leaves"] else None


def _save_copy(game: LiveGame, name: str) -> Path:
    """Start saving the game to the named file too, and return its path."""
    try:
        path = Path(name).expanduser()
        check_folder(path)
        game.autosave.save_now(game.state, path)
    except (OSError, RuntimeError, ValueError) as error:
        raise RummyError(f"cannot save to {name}: {getattr(error, 'strerror', error)}") from None
    if path.resolve() not in [each.resolve() for each in game.autosave.paths]:
        raise RummyError(f"cannot save to {name}")
    return path


def leave(request: Request) -> Sequel:
    return Then.LEAVE


def resign(request: Request) -> Steps[None]:
    """End the game as the person's loss, once they have said that they mean it."""
    game = request.game
    resigning.check_can_resign(game.state)
    if not (yield from yes_or_no(request.seat, resigning_question(game.state))):
        raise DeclinedError("The game goes on.")
    game.resign()
    yield GameEnded(game_result(game.state))


def new(request: Request) -> Steps[NextGame | None]:
    """Return the game that the words describe, or with none the one chosen in a menu.

    Return None if the person backs out. A script gets help in place of the menu.
    """
    state = request.game.state
    if game_words(request.argument):
        return read_new_game(request.argument, state)
    if Role.SCRIPT in request.role:
        yield Said(NEW_GAME_HELP)
        return None
    return (yield from choose_game(state, request.seat))


def again(request: Request) -> NextGame:
    """Ask for a rematch, between the same players and under the same rules."""
    return same_again(request.game.state)


def play_rival(request: Request) -> NextGame:
    """Ask for a game against the rival. The tutor is turned off, so that the game can be rated."""
    wanted = read_new_game(plain(request.typed.text), request.game.state)
    return wanted._replace(dismisses_tutor=True)


def review(request: Request) -> Steps[None]:
    """Review the finished game. At a hosted table, each person sees only their own play."""
    game = request.game
    if game.audience.has_own_screens:
        yield (yield from computed(lambda _: own_review(game.state, request.seat)))
        return
    game.save()  # The file may have been moved since the game ended.
    # The review quotes line numbers, which are the file's own if it was typed or edited.
    files = game.autosave.paths
    transcript = read_file(files[-1]) if files else read_text(game_text(game.state))
    yield (yield from computed(lambda on_progress: _reviewed(transcript, on_progress)))


@lru_cache(maxsize=MAX_PLAYERS)  # A guest who asks again costs the host nothing more.
def own_review(finished: GameState, seat: int) -> Reviewed:
    """Review one seat's play from a copy of the game that holds no card that the seat never saw."""
    return _reviewed(read_text(game_text(_as_seen_by(finished, seat))), lambda done, total: None)


def _reviewed(transcript: Transcript, on_progress: OnProgress) -> Reviewed:
    """Have the coach review a game, and return the event that shows the review."""
    from rummy_cli.coach.review import review  # It loads numpy, which a game alone does not need.

    return Reviewed(transcript, review(transcript, on_progress))


def _as_seen_by(state: GameState, seat: int) -> GameState:
    """Return a copy of the game as one seat saw it: other hands are unknown until a round ends."""
    seen = GameState(state.players, state.rules)
    for played in state.rounds:
        deal = played.deal()
        hands = [hand if at == seat else 0 for at, hand in enumerate(deal.hands)]
        seen.start_round(Deal(deal.dealer, hands, deal.upcard, bytearray()))
        for mover, move in played.events(open_seats=[seat]):
            seen.play(DRAW_MOVE if move.kind == DRAW and mover != seat else move)
        for other in seen.rounds[-1].unrevealed_seats():
            seen.reveal(other, played.hands()[other], 0)
    return seen
