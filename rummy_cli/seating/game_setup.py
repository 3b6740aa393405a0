"""Setting up a game: naming its players, seating its bots and checking recorded deals."""

from collections.abc import Sequence

from rummy_cli.bots.roster import LEVELS
from rummy_cli.engine.bitset import count_cards
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.players import HUMAN, Kind, Player
from rummy_cli.engine.round import Deal
from rummy_cli.engine.rules import Rules, hand_size
from rummy_cli.seating.bot_factory import seeded_bot
from rummy_cli.support.errors import SetupError
from rummy_cli.support.machine import fresh_seed
from rummy_cli.support.wording import quoted
from rummy_cli.transcript.header import check_name

_LONGEST_DEFAULT_NAME = 60


def start_game(
    kinds: Sequence[Kind],
    rules: Rules,
    seed: int | None = None,
    deals: Sequence[Deal] = (),
    names: Sequence[str] = (),
    first_dealer: int | None = None,
) -> GameLoop:
    """Seat the players, deal the first round, and return the loop that runs the game.

    With no `seed` a fresh one is made. Recorded `deals` are used before any from the seed. `names`
    go to the seats that have none: the people first and then the bots, in seat order.
    """
    seed = fresh_seed() if seed is None else seed
    game = GameState(name_players(kinds, names), rules, seed)
    check_names_differ(kinds, game.names())
    check_recorded_deals(deals, rules, len(kinds))
    loop = seat_bots(game, kinds, seed, deals)
    loop.deal(first_dealer)
    return loop


def seat_bots(
    game: GameState, kinds: Sequence[Kind], seed: int | None = None, deals: Sequence[Deal] = ()
) -> GameLoop:
    """Make a bot for each seat that no person plays, and return a loop that runs `game`.

    Without a `seed` it uses the game's, or else a fresh one.
    """
    if seed is None:
        seed = fresh_seed() if game.seed is None else game.seed
    bots = [None if kind == HUMAN else seeded_bot(kind, seed, at) for at, kind in enumerate(kinds)]
    return GameLoop(game, seed, bots, list(deals))


def check_recorded_deals(deals: Sequence[Deal], rules: Rules, players: int) -> None:
    """Raise SetupError unless the deals can be dealt again, to these players under these rules."""
    if not deals:
        return
    if not all(hand for deal in deals for hand in deal.hands):
        raise SetupError("the recording has hands that nobody saw, so it cannot be dealt again")
    hands = deals[0].hands
    if len(hands) != players:
        raise SetupError(f"the recording was dealt for {len(hands)} players, not {players}")
    if (size := count_cards(hands[0])) != hand_size(rules, players):
        raise SetupError(f"the recording has hands of {size}: add hand-size={size} to the rules")


def name_players(kinds: Sequence[Kind], names: Sequence[str] = ()) -> list[Player]:
    """Return a named player for each seat.

    `names` go to the seats that have none, the people first. The rest are named for their kinds,
    and told apart where those are alike, as in Hard A and Hard B.
    """
    given = {seat: kind.name for seat, kind in enumerate(kinds) if kind.name}
    if len(given) + len(names) > len(kinds):
        raise SetupError(f"{len(given) + len(names)} names for {len(kinds)} players")
    unnamed = [seat for seat in range(len(kinds)) if seat not in given]
    people_first = sorted(unnamed, key=lambda seat: kinds[seat] != HUMAN)
    given |= zip(people_first, map(check_name, names), strict=False)
    others = [kinds[seat] for seat in unnamed]
    defaults = [kind.name or _default_name(kind, others) for kind in kinds]
    players = []
    for seat, (kind, name) in enumerate(zip(kinds, defaults, strict=True)):
        if defaults.count(name) > 1:
            letter = chr(ord("A") + defaults[:seat].count(name))
            name = f"Player {seat + 1}" if kind == HUMAN else f"{name} {letter}"
        if seat not in given and name.casefold() in map(str.casefold, given.values()):
            name = f"{name} in seat {seat + 1}" if kind == HUMAN else f"{name} Bot"
        players.append(Player(given.get(seat, name), kind))
    return players


def tournament_names(kinds: Sequence[Kind]) -> list[str]:
    """Return what each entrant of a tournament is called in transcripts.

    A repeated name gets its place, as in `Hard #3`, so a late entrant changes no earlier name.
    """
    names: list[str] = []
    for place, kind in enumerate(kinds, 1):
        name = kind.name or (kind.text.title() if kind.text in LEVELS else _word_as_name(kind))
        names.append(f"{name} #{place}" if name in names else name)
    return names


def check_names_differ(kinds: Sequence[Kind], names: Sequence[str]) -> None:
    """Raise SetupError if the NAME of a `NAME=SEAT` is another seat's name or SEAT word."""
    called = [
        {name.casefold(), kind.label.casefold()} for kind, name in zip(kinds, names, strict=True)
    ]
    for kind in kinds:
        if kind.name and sum(kind.name.casefold() in each for each in called) > 1:
            raise SetupError(f"two seats are called {quoted(kind.name)}: give each its own name")


def _default_name(kind: Kind, others: Sequence[Kind]) -> str:
    """Return the name of a seat that was given none: You, a level's name or a bot's class.

    A custom bot goes by its SEAT word if another bot among `others` has a class of the same name.
    """
    if not kind.is_custom:
        return "You" if kind == HUMAN else kind.text.partition("@")[0].title()
    if any(other != kind and other.short_name == kind.short_name for other in others):
        return _word_as_name(kind)
    return kind.short_name[:_LONGEST_DEFAULT_NAME]


def _word_as_name(kind: Kind) -> str:
    """Return a kind's SEAT word as a name, cut from the left if it is too long."""
    return kind.text[-_LONGEST_DEFAULT_NAME:]
