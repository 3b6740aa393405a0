"""Turns what people say into the notation's own words. All text here is already `plain`."""

import re

from rummy_cli.engine.bitset import RANK_NAMES, SUIT_NAMES
from rummy_cli.support.errors import UnreadableMoveError
from rummy_cli.support.wording import RANK_WORDS, SUIT_WORDS, plural

# The notation for each rank and suit that is spelled out, as in "seven", "sevens" and "hearts".
_RANKS = {
    form: name.lower()
    for word, name in zip(RANK_WORDS, RANK_NAMES, strict=True)
    for form in (word, plural(word))
}
_SUITS = {
    form: letter
    for word, letter in zip(SUIT_WORDS, SUIT_NAMES, strict=True)
    for form in (word, plural(word))
}
_COUNTS = {"3": 3, "4": 4}  # In "three sevens", "three" has been read as the rank 3.
_FILLERS = {"the", "my", "of", "and", "&", "an"}  # Words among cards that mean nothing.
_RANGE_WORDS = {"to", "through", "thru"}  # Words for the dash of a range.
# A rank or a range that has no suit yet: `7` or `5-7`.
_BARE_RANKS = re.compile(r"(?:10|[2-9atjqk])(?:-(?:10|[2-9atjqk]))*")

# The start of a command. The name of the group that matches is the verb, unless it is `other`.
_VERB = re.compile(
    r"(?:[a-z]: )?"  # The toolbar shows "d: draw from the stock".
    r"(?:(?:i want to|i'll|i will|i|please|type) )?"
    r"(?:(?P<takeback>take (?:it |that )?back)|(?P<take>pick it up|pick[ -]?up|pick)"
    r"|(?P<discard>throw away|throw out|throw|toss|get rid of)"
    r"|(?P<layoff>lay[ -]off|add)|(?P<lay>lay down|put down|put)|(?P<other>[^ ]*?))(?:,? |,?$)"
)
# People copy our own prompts, such as "Type t to take 7s" and "Type Ks to discard it".
_KEY_AND_PURPOSE = re.compile(r"(?:type )?[dtm] to ((?:draw|take|lay)\b.*)")
_CARD_TO_DISCARD = re.compile(r"(?:type )?(\S{2,3}) to discard it(?: and go out)?")
# As in "a seven", where "a" is no ace.
_A_RANK = re.compile(rf"a ((?:{'|'.join(RANK_WORDS)})(?: of \w+)?)")

# What may follow a draw or a take: the stock, the discards, or "the pile", which may be either.
_FROM = r"(?:(?:a|one|the top|top) card )?(?:from |off |of )?(?:the )?"
_STOCK = re.compile(rf"{_FROM}(?:stock(?: ?pile)?|deck|draw pile)")
_DISCARDS = re.compile(rf"{_FROM}(?:(?:top )?discards?(?: pile)?|up ?card)")
_PILE = re.compile(rf"{_FROM}pile")
# What may follow "meld" or "lay" to mean all that can be laid.
_EVERYTHING = re.compile(r"all(?: (?:you|i) can)?|everything|(?:your|my) (?:cards|melds)|melds")


def verb_and_rest(text: str) -> tuple[str, str]:
    """Split a command into the notation's verb and the words that are left to name cards.

    `pick up` is ("take", ""), and `throw away 9c` is ("discard", "9c"). The verb "lay" stands for a
    meld or a lay-off, where only the cards can tell which. Any other first word is returned as it
    is.
    """
    if found := _CARD_TO_DISCARD.fullmatch(text):
        return "discard", found[1]
    if found := _KEY_AND_PURPOSE.fullmatch(text):
        text = found[1]
    found = _VERB.match(text)
    assert found and found.lastgroup
    verb = found["other"] if found.lastgroup == "other" else found.lastgroup
    rest = text[found.end() :]
    if verb in ("draw", "d", "take", "t", "f"):
        if _STOCK.fullmatch(rest):
            return "draw", ""
        if _DISCARDS.fullmatch(rest):
            return "take", ""
        if verb in ("draw", "d"):
            return verb, "" if rest in ("card", "a card", "one") else rest
        return verb, "" if _PILE.fullmatch(rest) or rest in ("it", "the top card") else rest
    if verb in ("discard", "x") and (found := _A_RANK.fullmatch(rest)):
        return verb, found[1]
    if verb in ("lay", "meld", "m") and (not rest or _EVERYTHING.fullmatch(rest)):
        return "meld", ""
    return verb, rest


def check_one_pile(rest: str) -> None:
    """Refuse "draw from the pile", given its words after the verb: it may mean either pile.

    Some call the stock the draw pile, and this program calls the discards the pile.
    """
    if _PILE.fullmatch(rest):
        raise UnreadableMoveError("which pile? Type draw for the stock, or take for the discard")


def card_words(words: list[str]) -> list[str]:
    """Rewrite spelled-out cards in the notation: `the 5 and six of hearts` becomes `5h 6h`.

    Any other word stays as it is.
    """
    result: list[str] = []
    for word in words:
        if word in _SUITS:
            _add_suit(result, _SUITS[word])
        elif word in _RANKS and word.endswith("s") and result and result[-1] in _COUNTS:
            result += [_RANKS[word]] * _COUNTS[result.pop()]  # "three sevens"
        elif result and result[-1].endswith("-") and word not in _FILLERS:
            result[-1] += _RANKS.get(word, word)  # The end of a range.
        elif word in _RANGE_WORDS and result:
            result[-1] += "-"
        elif word not in _FILLERS:
            result.append(_RANKS.get(word, word))
    return result


def _add_suit(words: list[str], suit: str) -> None:
    """Add a suit's letter to the bare ranks that end `words`, in place.

    If there are none it makes another card of the last rank, as in `7 of clubs and hearts`.
    """
    start = len(words)
    while start and _BARE_RANKS.fullmatch(words[start - 1]):
        start -= 1
    if start < len(words):
        words[start:] = [word + suit for word in words[start:]]
    elif words and _BARE_RANKS.fullmatch(words[-1][:-1]):
        words.append(words[-1][:-1] + suit)
    else:
        raise UnreadableMoveError("a suit needs a rank before it, as in 3 of spades")
