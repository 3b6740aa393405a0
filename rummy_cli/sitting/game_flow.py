"""The flow of one game: when to deal, let a bot move, hand the screen over, and ask a person."""

from collections.abc import Iterable, Iterator

from rummy_cli.engine.view import Bot
from rummy_cli.sitting.announcements import game_result
from rummy_cli.sitting.commands.request import Sequel, Then
from rummy_cli.sitting.controller import Controller
from rummy_cli.sitting.events import Dealt, Event, GameEnded, RoundEnded, Said, Warned
from rummy_cli.sitting.policy import Policy
from rummy_cli.sitting.waits import Awaited, Steps, Wait, Work, answer_to
from rummy_cli.support.wording import possessive


def play_game(
    controller: Controller, policy: Policy, remarks: Iterable[Event] = ()
) -> Steps[Sequel | None]:
    """Run a game's deals, bots' moves and people's commands, until it ends or is left.

    Return None if it ended, or else the sequel of the command that left it, such as `Then.LEAVE`.
    The `remarks` are shown under the first table, and are not worked out until then.
    """
    game, remarks, sequel = policy.game, iter(remarks), None
    controller.begin_game(policy)
    game.take_seats()
    try:
        yield Dealt()
        yield from _tell_what_happened(controller, policy)
        while sequel is None and not policy.is_over():
            if game.state.needs_deal() and policy.deals_cards:
                sequel = yield from _deal(policy)
            elif bot := game.bot_to_move():
                sequel = yield from _let_bot_move(policy, bot)
            else:
                sequel = yield from _wait_for_person(controller, policy, remarks)
            yield from _tell_what_happened(controller, policy)
        game.save()  # The file may have been touched since the last move.
    except (Exception, KeyboardInterrupt):  # A move may be half made, so nothing is saved.
        yield from map(Warned, game.take_warnings())
        raise
    _drop_typed_ahead(controller)
    yield from map(Warned, game.take_warnings())
    return sequel


def _deal(policy: Policy) -> Steps[Sequel | None]:
    """Deal the next round once the score sheet is read. Return `Then.LEAVE` if the person quits."""
    game = policy.game
    yield from map(Warned, game.take_warnings())
    pause = Wait(
        Awaited.NEXT_DEAL,
        game.first_seat,
        "the next deal",
        may_skip=not policy.after_round(),
        script_answer="",
    )
    if (yield from answer_to(pause)) is None:
        return Then.LEAVE
    game.deal()
    return None


def _let_bot_move(policy: Policy, bot: Bot) -> Steps[Sequel | None]:
    """Have the bot think, and make its move, unless a command leaves the game meanwhile.

    Return that command's sequel, or else None.
    """
    game = policy.game
    view = game.view(game.table.turn)
    thinking = Work(lambda _: bot.choose(view))
    while not thinking.is_done:
        if game.audience.has_own_screens:
            yield from _show_tables(policy)
        sequel: Sequel | None = yield thinking
        if sequel is not None:
            return sequel
    game.make_bots_move(thinking.result())
    return None


def _wait_for_person(
    controller: Controller, policy: Policy, remarks: Iterator[Event]
) -> Steps[Sequel | None]:
    """Show the table, wait until one command has been run, and return its sequel.

    A shared screen is handed over first. Nothing is shown between the commands of one line.
    """
    game, seat = policy.game, policy.game.seat_to_type()
    if not controller.has_typed_ahead():
        if game.is_hand_hidden(seat):
            question = f"{possessive(game.names[seat])} hand"
            if (yield from answer_to(Wait(Awaited.HAND_OVER, seat, question))) is None:
                return Then.LEAVE
            game.screen_holder = seat
        yield from _show_tables(policy)
        game.autosave.tell_record(game.state)
        yield from remarks
        yield from map(Warned, game.take_warnings())
    sequel: Sequel | None = yield policy.wait_for(seat)
    return sequel


def _show_tables(policy: Policy) -> Steps[None]:
    """Show the table to each person whose picture of it is out of date."""
    for seat in policy.game.seats_due_a_table():
        yield from policy.show_table(seat)


def _tell_what_happened(controller: Controller, policy: Policy) -> Steps[None]:
    """Tell the moves that have not been told, and the end of the round or the game."""
    game = policy.game
    if policy.is_silent():
        return
    yield from game.untold_events()
    if game.has_just_been_scored():
        game.screen_holder = None  # Everybody looks at the score sheet.
        _drop_typed_ahead(controller)
        for seat in game.viewers():
            yield RoundEnded(game.scene(seat), game.round.laid_open(), seat=seat)
        yield Said(policy.after_round(), "note")
        if game.state.winner is not None:
            yield GameEnded(game_result(game.state))


def _drop_typed_ahead(controller: Controller) -> None:
    """Drop the commands that a person typed for a hand that is now gone. A script's are kept."""
    if not controller.audience.plays_every_seat:
        controller.drop_typed_ahead()
