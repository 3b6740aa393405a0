"""The things that the coach can say for one play ("ours") against another ("theirs").

Each docstring is the fact's whole claim, and tests/coach/reasons/test_facts.py checks it on the
engine. A fact that names a `seat` is about that opponent.
"""

from typing import NamedTuple, TypeAlias

from rummy_cli.engine.bitset import Cards


class Use(NamedTuple):
    """`card` and any `others` of the hand fit the meld numbered `onto`, or make a new one."""

    card: Cards
    others: Cards
    onto: int  # From 1, or 0 for a new meld.


class GoesOut(NamedTuple):
    """Ours ends the round by going out, and theirs does not, or does so with no bonus."""

    is_rummy: bool
    use: Use | None  # That of the card which theirs leaves on the pile or throws, if any.


class StaysIn(NamedTuple):
    """Theirs goes out while the mover is so many points `behind`, which could end the game."""

    behind: int


class TakeMelds(NamedTuple):
    """Ours takes the top discard, which has this use."""

    use: Use


class TakeMeldsNothing(NamedTuple):
    """Ours draws. The top discard would add to the deadwood, and the `outs` would not."""

    top: Cards
    outs: Cards


class ThrowsAMeldCard(NamedTuple):
    """Theirs throws a card that has this use, and ours throws the deadwood card `instead`."""

    use: Use
    instead: Cards


class LeavesDeadwood(NamedTuple):
    """Theirs leaves more deadwood, and these `cards` are deadwood after it alone."""

    cards: Cards


class WinningOuts(NamedTuple):
    """Each of these unseen `cards` goes out next turn after ours, and not after theirs."""

    cards: Cards


class Outs(NamedTuple):
    """These unseen `cards` each meld with a `pair` that ours keeps, and are no outs otherwise."""

    pair: Cards
    cards: Cards


class EasierToMeld(NamedTuple):
    """Ours keeps `kept` and theirs `shed`, which could still join so many melds of three."""

    kept: Cards
    ways: int
    shed: Cards
    other_ways: int


class FewerPoints(NamedTuple):
    """The hand is left with `ours` points by ours, and with `theirs` by theirs, which is more."""

    ours: int
    theirs: int


class KeepsRummy(NamedTuple):
    """Only ours keeps the bonus. A rummy's `chance` and its `prize` are estimates."""

    chance: float
    prize: int


class Feeds(NamedTuple):
    """The next player is estimated to want `risky`, which theirs throws, more than `safe`.

    At most one sign of that is given, and it is true of only one of the two cards.
    """

    seat: int
    safe: Cards
    risky: Cards
    fits: int = 0  # The number of a meld on the table that `risky` fits.
    took: Cards = 0  # Cards that they took and still hold, which could meld with `risky`.
    threw: Cards = 0  # Cards of the rank of `safe` that they threw, and not at random.


class OpensLayoffs(NamedTuple):
    """An opponent who is free to lay off could lay off these `cards` after theirs alone."""

    cards: Cards


class Warns(NamedTuple):
    """Theirs goes down to so few `cards` that an opponent who is holding back will start to lay."""

    seat: int
    cards: int


class ShortHand(NamedTuple):
    """An opponent has only so many `cards`, and none has fewer."""

    seat: int
    cards: int


class GameAtRisk(NamedTuple):
    """Being caught with `limit` points or more loses the game. Only ours stays under that."""

    limit: int
    by_a_rummy: bool  # Whether that is so if the opponent goes rummy.


class NearTheEnd(NamedTuple):
    """This seat, which may be the mover's, wins the game by scoring `needs` points."""

    seat: int
    needs: int


Fact: TypeAlias = (
    GoesOut
    | StaysIn
    | TakeMelds
    | TakeMeldsNothing
    | ThrowsAMeldCard
    | LeavesDeadwood
    | WinningOuts
    | Outs
    | EasierToMeld
    | FewerPoints
    | KeepsRummy
    | Feeds
    | OpensLayoffs
    | Warns
    | ShortHand
    | GameAtRisk
    | NearTheEnd
)
