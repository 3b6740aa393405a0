"""The games that a sitting starts: new, resumed, or taken over from the viewer."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import SystemRandom
from typing import NamedTuple

from rummy_cli.bots.roster import LEVELS, OFFERED_LEVELS, RIVAL, is_built_in, is_rival, rival_at
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.players import HUMAN, Kind, Player
from rummy_cli.engine.rng import derived_seed
from rummy_cli.engine.round import Deal
from rummy_cli.engine.rules import Rules, hand_size
from rummy_cli.notation.house_rules import PRESETS, parse_rules, rules_text, with_equals_signs
from rummy_cli.notation.seats import read_seat
from rummy_cli.seating.bot_factory import parse_seat, seeded_bot
from rummy_cli.seating.game_setup import name_players, seat_bots, start_game
from rummy_cli.storage import settings
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.catch_up import catch_up
from rummy_cli.storage.data_folder import player_name
from rummy_cli.storage.rating import latest_rating, rated_games
from rummy_cli.storage.record import NullRecord, Record
from rummy_cli.storage.saved_games import latest_unfinished
from rummy_cli.support.errors import RummyError, SetupError
from rummy_cli.support.machine import fresh_seed
from rummy_cli.support.wording import listed, possessive, quoted, suggestion
from rummy_cli.transcript.reader import read_file
from rummy_cli.transcript.tags import (
    CHOSEN,
    FRESH,
    daily_date,
    is_finished,
    is_own_rival,
    tag_assisted,
    tag_how_dealt,
    tag_later_deals,
    tag_own_rivals,
    tag_played_on,
    tagged_deals,
)

NEW_GAME_HELP = [
    "Type new, then 1 to 5 opponents and any rules, as in: new hard easy club",
    f"Opponents: {listed([*OFFERED_LEVELS, 'human'], 'or')}.",
    f"Rules: {listed(PRESETS, 'or')}, and words such as target=250.",
]


class NextGame(NamedTuple):
    """The game that a person has asked for at the table."""

    opponents: list[Kind]
    rules: Rules
    dismisses_tutor: bool = False  # Whether to turn the tutor off, so that the game can be rated.


class GameOptions(NamedTuple):
    """The command line's options for a new game. One that is empty or None takes its default."""

    opponents: list[Kind]
    names: tuple[str, ...]  # Names for the seats that have none, the people's first.
    rules: Rules | None
    target: int | None  # The points that win the game, in place of those in the rules.
    seed: int | None
    recording: Path | None = None  # A transcript whose deals are to be played again.
    dealer: str | None = None  # The seat that deals first: its number from 1, or a name.


def new_game(asked: GameOptions, record: Record) -> GameLoop:
    """Deal a new game, with the person in the first seat.

    Opponents and rules default to the recording's, or else to the last ones that the `record`
    remembers. Without a recording, it then remembers these.
    """
    deals: list[Deal] = []
    if asked.recording is not None:
        recorded = read_file(asked.recording).game
        deals, rules = [played.deal() for played in recorded.rounds], recorded.rules
        opponents = asked.opponents or recorded_kinds(recorded.players[1:], [], "--from")
    else:
        opponents, rules = _last_choices(record)
        opponents = asked.opponents or opponents
        rules = replace(rules, deals=None) if asked.target else rules
    rules = asked.rules or rules
    rules = replace(rules, target=asked.target or rules.target)
    kinds = [HUMAN, *(_own_rival(kind, record) if kind == RIVAL else kind for kind in opponents)]
    names, dealer = asked.names or own_name(), None
    if asked.dealer is not None:
        dealer = read_seat(asked.dealer, [name for name, _ in name_players(kinds, names)])
    loop = start_game(kinds, rules, asked.seed, deals, names, dealer)
    tag_later_deals(loop.game, deals)
    if not isinstance(record, NullRecord):
        tag_how_dealt(loop.game, FRESH if asked.seed is None and not deals else CHOSEN)
        tag_own_rivals(loop.game, [at for at, kind in enumerate(opponents, 1) if kind == RIVAL])
    if asked.recording is None:
        _remember_choices(record, opponents, rules)
    return loop


def own_name() -> tuple[str, ...]:
    """Return the name chosen with `--player` as a tuple of one, or () if there is none."""
    name = player_name()
    return (name,) if name else ()


def _own_rival(asked: Kind, record: Record) -> Kind:
    """Return the rival that plays at the person's present rating."""
    catch_up(record)
    rating = latest_rating(rated_games(record.entries())).value
    return replace(rival_at(rating), name=asked.name)


def with_rivals_rated_afresh(loop: GameLoop, record: Record) -> GameLoop:
    """Seat a game's own rivals again at the person's present rating, before its first move."""
    game = loop.game
    for seat, (name, kind) in enumerate(game.players):
        if is_own_rival(game, seat):
            game.players[seat] = Player(name, _own_rival(kind, record))
            loop.bots[seat] = seeded_bot(game.players[seat].kind, loop.seed, seat)
    return loop


def opening_remarks(asked: GameOptions, rules: Rules) -> Iterator[str]:
    """Yield a reminder for the start of a new game, if its rules are remembered ones."""
    if rules != Rules() and not (asked.rules or asked.target or asked.recording):
        yield "These are the rules that you last chose. For the usual ones, type new standard."


def same_again(game: GameState) -> NextGame:
    """Return the request for a rematch, with this game's opponents and rules.

    A bot keeps a name that it was given, unless a file gave that name to two seats.
    """
    usual = name_players([player.kind for player in game.players])
    called = [name.casefold() for name in game.names()]
    kinds = []
    for seat, (name, kind) in enumerate(game.players):
        is_named = kind != HUMAN and name != usual[seat].name and called.count(called[seat]) == 1
        asked = RIVAL if is_own_rival(game, seat) else kind
        kinds.append(replace(asked, name=name if is_named else kind.name))
    del kinds[min(game.human_seats(), default=0)]
    return NextGame(kinds, rules_to_keep(game))


def rules_to_keep(game: GameState) -> Rules:
    """Return the rules that the next game starts from: this game's, unless a daily set them."""
    return Rules() if daily_date(game) else game.rules


def game_words(text: str) -> list[str]:
    """Split what follows `new` into words, without fillers such as "vs", "against" and "and"."""
    words = [word.removeprefix("--") for word in with_equals_signs(text).replace(",", " ").split()]
    return [word for word in words if word not in ("game", "vs", "against", "and", "rules")]


def read_new_game(text: str, game: GameState) -> NextGame:
    """Parse the levels and rules after `new`, as in `new hard club`. Custom bots are refused.

    What they leave out stays as it is in `game`, except that a preset starts the rules afresh, and
    a target takes the place of a number of deals.
    """
    opponents: list[Kind] = []
    rule_words = []
    for word in game_words(text):
        if word in PRESETS or "=" in word:
            rule_words.append(word)
        elif word.partition("@")[0] in (*LEVELS, HUMAN.text) and ":" not in word:
            opponents.append(parse_seat(word))
        else:
            choices = [*OFFERED_LEVELS, *PRESETS]
            hint = suggestion(word, choices, f"there are {listed(choices)}")
            raise SetupError(f"{quoted(word)} is no level and no rule: {hint}")
    has_target = any(word.startswith("target=") for word in rule_words)
    before = replace(rules_to_keep(game), deals=None) if has_target else rules_to_keep(game)
    kept = [] if PRESETS.keys() & set(rule_words) else [rules_text(before)]
    rules = parse_rules(" ".join(kept + rule_words))
    chosen = NextGame(opponents or same_again(game).opponents, rules)
    hand_size(rules, 1 + len(chosen.opponents))  # Refuses a table that cannot be dealt.
    return chosen


def following_game(
    wanted: NextGame, last: GameState | None, named: list[Kind], record: Record
) -> GameLoop:
    """Deal the next game of a sitting that is not hosted.

    The people keep their names from `last`, and a script's seed settles its later games too. A
    custom bot that is not among those `named` on the command line is replaced by one that is, or by
    Hard.
    """
    custom = [kind for kind in named if not is_built_in(kind)] or named or [Kind("hard")]
    opponents = [
        kind if is_built_in(kind) else custom[custom.index(kind) if kind in custom else 0]
        for kind in wanted.opponents
    ]
    opponents = [
        replace(kind, name=asked.name)
        for kind, asked in zip(opponents, wanted.opponents, strict=True)
    ]
    names, seed = [], None
    if last is not None:
        usual = name_players([player.kind for player in last.players])
        people = [last.players[seat] for seat in last.human_seats()]
        unnamed = [HUMAN, *(kind for kind in opponents if kind == HUMAN and not kind.name)]
        names = [each.name for each in people if each not in usual][: len(unnamed)]
        seed = (
            derived_seed(last.seed, 0)
            if last.seed is not None and isinstance(record, NullRecord)
            else None
        )
    return new_game(GameOptions(opponents, tuple(names), wanted.rules, None, seed), record)


def secret_seed() -> int:
    """Return a seed for a hosted game, too long to be found by trying each against one's hand."""
    return SystemRandom().getrandbits(63)


def hosted_rematch(last: GameState, named: list[Kind]) -> GameLoop:
    """Deal another game to the same seats, from a secret seed."""
    kinds = recorded_kinds(last.players, named, "--resume")
    loop = seat_bots(GameState(last.players, last.rules, secret_seed()), kinds)
    loop.deal()
    return loop


def latest_to_resume(record: Record, command: str) -> Path:
    """Return the latest unfinished save that this `rummy` command continues, or say why not."""
    if path := latest_unfinished(record, command):
        return path
    for other in ("play", "coach", "host"):
        if latest_unfinished(record, other):
            raise RummyError(f"your unfinished game is one that rummy {other} --resume continues")
    raise RummyError(f"there is no unfinished game; type rummy {command} to start one")


def reopen(path: Path, save: Path | None, autosave: Autosave, real_cards: bool) -> GameState:
    """Read a saved game to resume it. It goes on in its own file, unless `save` names another."""
    in_place = save is None or save.resolve() == path.resolve()
    game = autosave.resume(path) if in_place else read_file(path).game
    check_resumable(game, path, real_cards)
    return game


def check_resumable(game: GameState, path: Path, real_cards: bool) -> None:
    """Refuse a saved game that is finished, or that is not of the kind that `real_cards` says."""
    if is_finished(game):
        raise RummyError(f"{path} is finished: see it with rummy replay, or use play --from")
    if game.has_unknown_hands() and not real_cards:
        raise RummyError(f"{path} has hands that nobody saw: continue it with rummy coach --resume")
    if real_cards and not game.has_unknown_hands():
        raise RummyError(f"{path} is not notes of real cards: continue it with rummy play --resume")


def resumed_game(game: GameState, named: list[Kind], seed: int | None) -> GameLoop:
    """Seat the bots of a saved game again. A `seed` replaces the game's own for later deals."""
    for kind in named:
        if kind.name and kind.name not in game.names():
            raise SetupError(f"nobody is called {quoted(kind.name)}: the game keeps its names")
    kinds = recorded_kinds(game.players, named, "--resume")
    return seat_bots(game, kinds, seed, tagged_deals(game))


def taken_over(recorded: GameState, round_index: int, move_count: int, seat: int) -> GameLoop:
    """Start a new, assisted game from a position of a saved one, with a person in `seat`.

    Its later deals are the saved game's. Hard replaces custom bots.
    """
    kinds = [kind if is_built_in(kind) else Kind("hard") for _, kind in recorded.players]
    kinds[seat] = HUMAN
    players = [
        old if old.kind == new.kind else new
        for old, new in zip(recorded.players, name_players(kinds), strict=True)
    ]
    game = GameState(players, recorded.rules, fresh_seed(), rounds=recorded.rounds.copy())
    game.cut(round_index, move_count)
    tag_assisted(game, is_late=False)  # The viewer may have shown every card.
    deals = [played.deal() for played in recorded.rounds]
    tag_played_on(game)
    tag_later_deals(game, deals)
    return seat_bots(game, kinds, deals=deals)


def recorded_kinds(players: list[Player], named: list[Kind], option: str) -> list[Kind]:
    """Return the kind to seat for each player of a saved game.

    A file never chooses code to run, so each custom bot is matched with one `named` on the command
    line. If that fails, the error suggests a command with `option`, such as --resume.
    """
    if any(is_rival(player.kind) for player in players):
        named = [kind for kind in named if kind != RIVAL]  # It keeps the rating that it began with.
    stand_ins = [kind for kind in named if all(kind != player.kind for player in players)]
    kinds = []
    for name, recorded in players:
        choices = [kind for kind in named if kind == recorded] + stand_ins
        if not is_built_in(recorded) and not choices:
            raise RummyError(_why_unseated(name, recorded, option))
        kinds.append(recorded if is_built_in(recorded) else choices[0])
    for kind in named:
        if kind not in kinds:
            raise SetupError(f"{kind} has no seat in that game, which keeps its players")
    return kinds


def _why_unseated(name: str, kind: Kind, option: str) -> str:
    """Say why a player of a file cannot be seated, and what to do about it."""
    if not kind.is_custom:
        return (
            f"{possessive(name)} kind, {quoted(kind.text)}, is no level and not human. "
            "If it is part of the name, put the whole name in double quotes"
        )
    seat = "FILE.py:CLASS" if kind.command is None else '"cmd:COMMAND"'
    return (
        f"this game has a custom bot, {quoted(kind.text)}, and a file never runs code. "
        f"Name the bot yourself: rummy play {seat} {option} FILE"
    )


def _last_choices(record: Record) -> tuple[list[Kind], Rules]:
    """Return the opponents and rules that were last chosen, or one Normal and the usual rules."""
    kinds = [Kind(word) for word in settings.setting(record, "opponents").split()]
    return kinds, parse_rules(settings.setting(record, "rules"))


def _remember_choices(record: Record, opponents: list[Kind], rules: Rules) -> None:
    """Store the rules as the next game's default, and the opponents too if all are built in."""
    choices = {"rules": rules_text(rules)}
    if all(is_built_in(kind) for kind in opponents):  # Code runs only when it is named.
        choices["opponents"] = " ".join(map(str, opponents))
    for name, value in choices.items():
        if record.knows_setting(name) and settings.setting(record, name) != value:
            settings.remember(record, name, value)
