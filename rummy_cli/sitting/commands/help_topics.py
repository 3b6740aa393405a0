"""What `help meld` and the like say, and the answers to words from other card games.

In `TOPICS`, brackets mark the cards.
"""

from rummy_cli.sitting.announcements import NO_PASSING

_GOING_OUT = "You go out by emptying your hand: meld, then discard your last card."
_RUMMY = (
    "Going rummy is going out in one turn, having laid nothing before. "
    "It doubles your score, unless the house rules say otherwise."
)
_NO_KNOCKING = f"this is basic Rummy, not Gin, so nobody knocks. {_GOING_OUT}"
_NOT_CALLED = f"there is nothing to call. {_GOING_OUT} {_RUMMY}"

# Words that people expect to be commands, and what is said to each.
NOT_MOVES = {
    **dict.fromkeys(("knock", "gin"), _NO_KNOCKING),
    "pass": NO_PASSING,
    **dict.fromkeys(("done", "end"), "a turn ends when you discard a card, as in discard Kd"),
    **dict.fromkeys(("y", "yes", "n", "no"), "nothing was asked: type a move, or help"),
    **dict.fromkeys(("rummy", "go", "out", "declare"), _NOT_CALLED),
    "play": "play it how? Type meld, layoff or discard before the cards",
}

# What to type instead of a sentence that has one of these words.
COMMANDS_FOR_WORDS = {
    **dict.fromkeys(("should", "why", "best"), "hint"),
    **dict.fromkeys(("cards", "hand"), "hand"),
    **dict.fromkeys(("score", "points"), "score"),
    **dict.fromkeys(("win", "tips"), "help tips"),
    "rules": "rules",
    **dict.fromkeys(("give", "concede", "surrender", "forfeit"), "resign"),
}

TOPICS = {
    "draw": [
        "A turn begins with one card: draw from the face-down stock, or take the top discard.",
        "Type: d, draw, or draw from the stock",
    ],
    "take": [
        "Take the top discard in place of drawing. It is worth it when the card makes a meld,",
        "as [7s] does with [7c 7h]. You may not discard it again in the same turn.",
        "Type: t, take, or pick up",
    ],
    "meld": [
        "A meld is a set, 3 or 4 of a rank, or a run, 3 or more in a row in one suit.",
        "  meld [7s 7h 7c]   a set; m 777 will do",
        "  meld [5h 6h 7h]   a run; m 5-7h will do",
        "  meld            lays every meld and lay-off that you have",
        "Meld after you draw and before you discard. You never have to.",
    ],
    "layoff": [
        "Add cards to any meld on the table, whoever laid it. If meld 1 is [5h 6h 7h]:",
        "  layoff [8h] on 1      l [8h] will do, where only one meld fits",
        "  layoff [3h 4h] on 1   several at once",
    ],
    "discard": [
        "End your turn by putting one card on the pile, where the next player may take it.",
        "Type: [Kd], x [Kd], or throw the king of diamonds. x K will do if you hold one king.",
    ],
    "undo": ["After meld [7s 7h 7c], undo puts them back in your hand. A draw or a discard stays."],
    "sort": ["Type: sort, sort suit, or sort rank. The last two keep new cards in order too."],
    "move": ["Type: move [7s] 1, move [7s] last, or move [7s] after [6s]"],
    "hint": [
        "  hint                     the best play, and why",
        "  hint all                 every play, with its chances",
        "  hint deep                the leading plays, played out for 5 seconds",
        "  hint [9c]                  that discard against the best; nothing is played",
        "  hint meld [7s 7h 7c]; [9c]   a whole play",
    ],
    "save": ["Type: save to see where the game is kept, or save game.rummy for a copy."],
    "new": [
        "  new hard easy club   against Hard and Easy, under club rules",
        "  new                  offers the opponents, levels and rules",
    ],
    "keys": [
        "  keys     a full-screen card table, for keys and the mouse",
        "  prompt   the table in frames, and typed commands",
        "  plain    sentences with no frames, for a screen reader",
        "Your choice is remembered.",
    ],
    "set": ["A set is 3 or 4 cards of one rank. To lay one: meld [7s 7h 7c]"],
    "run": ["A run is 3 or more cards in a row in one suit. To lay one: meld [5h 6h 7h]"],
    "deadwood": ["Deadwood is the cards in your hand that are in no meld and fit none."],
    "rummy": [_GOING_OUT, _RUMMY],
    "tips": [  # docs/strategy.md measures these.
        "1. Hold your melds back. A rummy doubles your score, and a meld on the table "
        "gives the others lay-offs. Hold them even in a game with no bonus.",
        "2. Lay down when an opponent has 3 cards or fewer. From about your fifth turn, also "
        "lay if your hand holds enough points to lose the game, and laying would change that.",
        "3. Take a discard that makes or extends a meld. Leave one that makes only a pair.",
        "4. Throw high cards first. Keep a pair while the cards that would meld it are unseen: "
        "each is worth about 3 points. odds counts them.",
        "5. What an opponent took tells you what they want, but let that settle only a close "
        "choice of discard.",
        "6. With three or more players, race: keep your pairs, however high, and hold on for "
        "a rummy.",
        "7. Against somebody who lays at once, keep your pairs, however high, and throw your "
        "lowest loose card, until they are down to 3 cards.",
        "8. With one card left you can go out only by laying off, so a short hand can be slow.",
    ],
}
