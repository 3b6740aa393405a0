"""A game in words: its round, its totals, its result and the rules in force."""

from rummy_cli.engine.bitset import sorted_by_rank
from rummy_cli.engine.game import GameState
from rummy_cli.engine.rules import HOUSE_RULES, Rules
from rummy_cli.engine.scoring import Ending
from rummy_cli.engine.table import Restock
from rummy_cli.notation.house_rules import rules_text
from rummy_cli.notation.marks import marked_cards
from rummy_cli.support.wording import counted, does
from rummy_cli.transcript.tags import resigned_seat

NO_PASSING = (
    "nobody passes in this game: every turn you draw or take a card, and then discard one. "
    "To keep your hand as it is, draw and discard that card."
)
_ACES = {
    "low": "Aces are low: A 2 3 is a run, Q K A is not.",
    "high": "Aces are high or low: A 2 3 and Q K A are runs, K A 2 is not.",
    "wrap": "Runs wrap round the ace: A 2 3, Q K A and K A 2 all count.",
}
_EMPTY_STOCK = {
    "reshuffle": "When the stock runs out, the discards are shuffled to make a new one.",
    "block": "When the stock runs out, the round ends.",
    "turn-over": "When the stock is empty, a draw turns the whole pile over to make a new one.",
}


def round_title(rules: Rules, number: int) -> str:
    """Return a round's number with the length of the game, as in "Round 2 of 5"."""
    if rules.deals is None:
        return f"Round {number}, game to {rules.target}"
    return (
        f"Round {number} of {rules.deals}"
        if number <= rules.deals
        else f"Round {number}, tie-break"
    )


def standings(game: GameState) -> str:
    """Return each player's name and total, on one line."""
    pairs = zip(game.players, game.totals, strict=True)
    return ", ".join(f"{player.name}: {total}" for player, total in pairs)


def scores_by_round(game: GameState) -> list[str]:
    """Return a line for each finished round, with who scored and any unusual ending."""
    lines = []
    for number, played in enumerate(game.rounds, 1):
        if outcome := played.outcome:
            scores = zip(game.names(), outcome.scores, strict=True)
            scored = ", ".join(f"{name} +{points}" for name, points in scores if points)
            how = "" if outcome.ending is Ending.OUT else f" ({outcome.ending})"
            lines.append(f"Round {number}: {scored or 'no score'}{how}")
    return lines


def last_hands(game: GameState) -> list[str]:
    """Return a line with the cards that each player had left in the latest finished round."""
    played = next((each for each in reversed(game.rounds) if each.outcome), None)
    if played is None:
        return []
    hands = [
        f"{name} {' '.join(map(marked_cards, sorted_by_rank(cards)))}"
        for seat, name in enumerate(game.names())
        if (cards := played.cards_left(seat))
    ]
    return [f"Left in hand after round {played.table.start.number}: {'; '.join(hands)}."] * bool(
        hands
    )


def restock_news(restock: Restock) -> str:
    """Say that the stock has run out, and has been made again from the discards."""
    how = "shuffled" if restock.shuffled else "turned over"
    return f"The stock ran out, so the discards are {how} to make a new one."


def house_rule_choices() -> str:
    """List every house rule with the values that it takes."""
    rules = [f"{rule.key}={'|'.join(rule.words) or 'N'}" for rule in HOUSE_RULES.values()]
    return f"House rules: {', '.join(rules)}."


def game_result(game: GameState) -> str:
    """Say who won the game, who resigned it or that it is unfinished, and give the totals."""
    if (seat := resigned_seat(game)) is not None:
        resigns = does(game.players[seat].name, "resign")
        return f"{resigns} in round {len(game.rounds)}. {standings(game)}."
    if game.winner is None:
        return f"The game is unfinished. {standings(game)}."
    rounds = counted(len(game.rounds), "round")
    wins = does(game.players[game.winner].name, "win")
    how = ", with the lowest total" if game.rules.scoring == "penalty" else ""
    return f"{wins} the game in {rounds}{how}. {standings(game)}."


def explain_rules(rules: Rules) -> list[str]:
    """Return the rules in force, as sentences for a player."""
    lines = [
        f"Rules: {rules_text(rules)}",
        "A turn: draw from the stock or take the top discard, lay what you like, then discard. "
        "A card you took can't be discarded that turn, unless it is your last.",
        "A meld is 3 or 4 of a rank (7c 7h 7s) or 3 or more in a row in one suit (5h 6h 7h).",
        _ACES[rules.ace],
        "You may lay off cards on anyone's meld"
        + (", once you have a meld of your own." if rules.layoff_needs_meld else "."),
    ]
    if rules.one_meld_per_turn:
        lines.append("One meld a turn" + (", unless you go rummy." if rules.rummy_bonus else "."))
    if rules.final_discard_required:
        lines.append("Your last card must be a discard.")
    if rules.hand_size is not None:
        lines.append(f"Each player is dealt {rules.hand_size} cards.")
    if rules.dealer == "winner":
        lines.append("A round's winner deals the next, so the player after them starts.")
    return [*lines, _EMPTY_STOCK[rules.stock], *_explain_scoring(rules)]


def _explain_scoring(rules: Rules) -> list[str]:
    values = f"ace {rules.ace_points}, pips at face value, J Q K 10"
    if rules.scoring == "penalty":
        lines = [f"However a round ends, each player adds the points left in their hand: {values}."]
        doubled, best = "the others add double", "lowest"
    else:
        lines = [
            f"Empty your hand to score what the others hold: {values}.",
            "If nobody goes out, the lowest hand scores the differences.",
        ]
        doubled, best = "the score is doubled", "highest"
    if rules.rummy_bonus:
        lines.append(f"Rummy: lay nothing until the turn you go out, and {doubled}.")
    if rules.deals is None and rules.scoring == "winner":
        return [*lines, f"The first to {rules.target} wins the game."]
    end = (
        f"After {counted(rules.deals, 'round')}"
        if rules.deals
        else f"Once anyone has {rules.target}"
    )
    return [*lines, f"{end}, the {best} total wins the game. A tie plays one more round."]
