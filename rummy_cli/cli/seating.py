"""Setting a table for `play`: a new game, a resumed one, or one taken over from the viewer."""

import contextlib
from pathlib import Path
from typing import NamedTuple

from rummy_cli.bots.seats import Seat, default_players, level_of, make_bots, parse_seat
from rummy_cli.cli.options import rules_in_force, usage_errors
from rummy_cli.engine.build import COMPILED
from rummy_cli.engine.errors import RummyError, SetupError, quoted
from rummy_cli.engine.game import HUMAN, Game, Player
from rummy_cli.engine.host import Host
from rummy_cli.engine.round import Deal
from rummy_cli.engine.rule_words import parse_rules, rules_text
from rummy_cli.engine.rules import Rules, check_player_count
from rummy_cli.machine import fresh_seed
from rummy_cli.storage.record import Record
from rummy_cli.transcript.players import check_name
from rummy_cli.transcript.reader import read_file

UNCOMPILED_EXPERT = Seat("expert@300")


class Wishes(NamedTuple):
    """What the command line asks of a new game."""

    opponents: list[Seat]
    names: tuple[str, ...]
    rules: Rules | None
    target: int | None
    seed: int | None
    recording: Path | None


def new_game(wishes: Wishes, record: Record | None) -> Host:
    """Only a game at a terminal has a `record`, with the last choices as its defaults."""
    deals: list[Deal] = []
    if wishes.recording is not None:
        recorded = read_file(wishes.recording).game
        deals, rules = [played.deal() for played in recorded.rounds], recorded.rules
        opponents = wishes.opponents or _recorded_seats(recorded.players[1:], [], "--from")
        if len(opponents) + 1 != len(recorded.players):
            with usage_errors():
                raise SetupError(
                    f"{wishes.recording} was dealt for {len(recorded.players)} players, "
                    f"not {len(opponents) + 1}"
                )
    else:
        opponents, rules = _remembered(record)
        opponents = wishes.opponents or opponents
    rules = rules_in_force(wishes.rules, wishes.target, rules)
    seats = [Seat(HUMAN), *(_affordable(seat, record is not None) for seat in opponents)]
    with usage_errors():
        check_player_count(len(seats))
        players = _named(default_players(seats), wishes.names)
    seed = fresh_seed() if wishes.seed is None else wishes.seed
    host = _host(Game(players, rules, seed), seats, seed, deals)
    host.deal()
    if record is not None and wishes.recording is None:
        _remember(record, opponents, rules)
    return host


def resumed_game(game: Game, named: list[Seat], seed: int | None, at_terminal: bool) -> Host:
    seats = _recorded_seats(game.players, named, "--resume")
    seeds = (seed, game.seed, fresh_seed())
    seats = [_affordable(seat, at_terminal) for seat in seats]
    return _host(game, seats, next(each for each in seeds if each is not None), [])


def taken_over(recorded: Game, round_index: int, move_count: int, seat: int) -> Host:
    """A new game from a position, with a person in `seat`. Hard stands in for custom bots."""
    kinds = ["hard" if level_of(kind) == "custom" else kind for _, kind in recorded.players]
    kinds[seat] = HUMAN
    seats = [_affordable(parse_seat(kind), True) for kind in kinds]
    players = [
        old if old.kind == new.kind else new
        for old, new in zip(recorded.players, default_players(seats), strict=True)
    ]
    seed = fresh_seed()
    game = Game(players, recorded.rules, seed)
    game.rounds.extend(recorded.rounds)
    game.cut(round_index, move_count)
    game.notes["assisted"] = "yes"  # The viewer may have shown every card.
    return _host(game, seats, seed, [played.deal() for played in recorded.rounds])


def _host(game: Game, seats: list[Seat], seed: int, deals: list[Deal]) -> Host:
    return Host(game, seed, make_bots(seats, seed), deals)


def _recorded_seats(players: list[Player], named: list[Seat], option: str) -> list[Seat]:
    """A file never chooses code to run: its custom bots must be among those `named`."""
    custom = [seat for seat in named if seat.is_custom]
    seats = []
    for player in players:
        if level_of(player.kind) != "custom":
            seats.append(parse_seat(player.kind))
            continue
        same = [seat for seat in custom if seat.kind == player.kind]
        others = [seat for seat in named if all(seat.kind != each.kind for each in players)]
        if not same and not others and ":" not in player.kind:
            raise RummyError(
                f"{player.name}'s kind, {quoted(player.kind)}, is no level and not human. "
                "If it is part of the name, put the whole name in double quotes"
            )
        if not same and not others:
            raise RummyError(
                f"this game has a custom bot, {quoted(player.kind)}, and a file never runs code. "
                f"Name the bot yourself: rummy play FILE.py:CLASS {option} FILE"
            )
        seats.append((same or others)[0])
    with usage_errors():
        for seat in named:
            if seat not in seats:
                raise SetupError(f"{seat.kind} has no seat in that game, which keeps its players")
    return seats


def _affordable(seat: Seat, at_terminal: bool) -> Seat:
    return UNCOMPILED_EXPERT if at_terminal and not COMPILED and seat.kind == "expert" else seat


def _named(players: list[Player], names: tuple[str, ...]) -> list[Player]:
    """Names go to the people first, then to the bots, in seat order."""
    if len(names) > len(players):
        raise SetupError(f"{len(names)} names for {len(players)} players")
    order = sorted(range(len(players)), key=lambda seat: players[seat].kind != HUMAN)
    given = dict(zip(order, map(check_name, names), strict=False))
    return [Player(given.get(seat, name), kind) for seat, (name, kind) in enumerate(players)]


def _remembered(record: Record | None) -> tuple[list[Seat], Rules]:
    settings = record.settings() if record is not None else {}
    with contextlib.suppress(SetupError):
        kinds = settings.get("opponents", "normal").split()
        if kinds and all(level_of(kind) != "custom" for kind in kinds):
            return list(map(parse_seat, kinds)), parse_rules(settings.get("rules", ""))
    return [Seat("normal")], Rules()


def _remember(record: Record, opponents: list[Seat], rules: Rules) -> None:
    choices = {"rules": rules_text(rules)}
    if not any(seat.is_custom for seat in opponents):  # Code runs only when it is named.
        choices["opponents"] = " ".join(seat.kind for seat in opponents)
    for name, value in choices.items() - record.settings().items():
        record.remember(name, value)
