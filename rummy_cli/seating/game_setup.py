"""Setting up a game with its bots, for the command line and the API alike."""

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

_LONGEST_USUAL_NAME = 60


def start_game(
    kinds: Sequence[Kind],
    rules: Rules,
    seed: int | None = None,
    deals: Sequence[Deal] = (),
    names: Sequence[str] = (),
    first_dealer: int | None = None,
) -> GameLoop:
    """Seat the players and deal the first round.

    With no `seed` a fresh one is made. Recorded `deals` are used before any from the seed. `names`
    go to the seats that have none: the people first and then the bots, in seat order.
    """
    seed = fresh_seed() if seed is None else seed
    game = GameState(name_players(kinds, names), rules, seed)
    check_names_differ(kinds, game.names())
    check_recorded_deals(deals, rules, len(kinds))
    if first_dealer is not None and first_dealer >= len(kinds):
        raise SetupError(f"the dealer is a seat from 1 to {len(kinds)}, not {first_dealer + 1}")
    loop = seat_bots(game, kinds, seed, deals)
    loop.deal(first_dealer)
    return loop


def seat_bots(
    game: GameState, kinds: Sequence[Kind], seed: int | None = None, deals: Sequence[Deal] = ()
) -> GameLoop:
    """A loop that plays on in `game`. Without a `seed` it uses the game's, or else a fresh one."""
    seed = game.seed if seed is None else seed
    seed = fresh_seed() if seed is None else seed
    bots = [None if kind == HUMAN else seeded_bot(kind, seed, at) for at, kind in enumerate(kinds)]
    return GameLoop(game, seed, bots, list(deals))


def check_recorded_deals(deals: Sequence[Deal], rules: Rules, players: int) -> None:
    if not deals:
        return
    if any(0 in deal.hands for deal in deals):
        raise SetupError("the recording has hands that nobody saw, so it cannot be dealt again")
    hands = deals[0].hands
    if len(hands) != players:
        raise SetupError(f"the recording was dealt for {len(hands)} players, not {players}")
    if (size := count_cards(hands[0])) != hand_size(rules, players):
        raise SetupError(f"the recording has hands of {size}: add hand-size={size} to the rules")


def name_players(kinds: Sequence[Kind], names: Sequence[str] = ()) -> list[Player]:
    """Seats with no name given are named for their kinds, and told apart where those are alike."""
    given = {seat: kind.name for seat, kind in enumerate(kinds) if kind.name}
    if len(given) + len(names) > len(kinds):
        raise SetupError(f"{len(given) + len(names)} names for {len(kinds)} players")
    unnamed = [seat for seat in range(len(kinds)) if seat not in given]
    people_first = sorted(unnamed, key=lambda seat: kinds[seat] != HUMAN)
    given |= zip(people_first, map(check_name, names), strict=False)
    others = [kinds[seat] for seat in unnamed]
    usual = [kind.name or _usual_name(kind, others) for kind in kinds]
    players = []
    for seat, (kind, name) in enumerate(zip(kinds, usual, strict=True)):
        if usual.count(name) > 1:
            letter = chr(ord("A") + usual[:seat].count(name))
            name = f"Player {seat + 1}" if kind == HUMAN else f"{name} {letter}"
        players.append(Player(given.get(seat, name), kind))
    return players


def tournament_names(kinds: Sequence[Kind]) -> list[str]:
    """A name for each entrant, for all its transcripts. A late entrant changes no earlier name."""
    names: list[str] = []
    for place, kind in enumerate(kinds, 1):
        name = kind.name or (kind.text.title() if kind.text in LEVELS else _word_as_name(kind))
        names.append(f"{name} #{place}" if name in names else name)
    return names


def check_names_differ(kinds: Sequence[Kind], names: Sequence[str]) -> None:
    """The NAME of a `NAME=SEAT` must be no other seat's name, nor its SEAT word."""
    called = [
        {name.casefold(), kind.label.casefold()} for kind, name in zip(kinds, names, strict=True)
    ]
    for kind in kinds:
        if kind.name and sum(kind.name.casefold() in each for each in called) > 1:
            raise SetupError(f"two seats are called {quoted(kind.name)}: give each its own name")


def _usual_name(kind: Kind, others: Sequence[Kind]) -> str:
    """A custom bot goes by its class, unless another bot at the table has the same."""
    if not kind.is_custom:
        return "You" if kind == HUMAN else kind.text.partition("@")[0].title()
    if any(other != kind and other.short_name == kind.short_name for other in others):
        return _word_as_name(kind)
    return kind.short_name[:_LONGEST_USUAL_NAME]


def _word_as_name(kind: Kind) -> str:
    return kind.text[-_LONGEST_USUAL_NAME:]
