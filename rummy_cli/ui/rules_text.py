"""The rules in force, explained."""

from rummy_cli.engine.rule_words import rules_text
from rummy_cli.engine.rules import Rules

_ACES = {
    "low": "Aces are low: A 2 3 is a run, Q K A is not.",
    "high": "Aces are high or low: A 2 3 and Q K A are runs, K A 2 is not.",
    "wrap": "Runs wrap round the ace: A 2 3, Q K A and K A 2 all count.",
}


def explain_rules(rules: Rules) -> list[str]:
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
    lines.append(
        "Empty your hand to score what the others hold: "
        f"ace {rules.ace_points}, pips at face value, J Q K 10."
    )
    if rules.rummy_bonus:
        lines.append("Rummy: lay nothing until the turn you go out, and the score is doubled.")
    empty_stock = "the round ends" if rules.block else "the discards are shuffled to make a new one"
    return [
        *lines,
        f"When the stock runs out, {empty_stock}.",
        "If nobody goes out, the lowest hand scores the differences.",
        f"The first to {rules.target} wins the game.",
    ]
