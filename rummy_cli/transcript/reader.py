"""Reads a transcript into a game. Start with `read_text`.

It is generous about spelling, and strict about play, since every move goes through the engine.
"""

import os
import re
import sys
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from rummy_cli.engine.bitset import Cards, card_name, to_order
from rummy_cli.engine.game import GameState
from rummy_cli.engine.moves import Move
from rummy_cli.engine.rules import Rules
from rummy_cli.notation.house_rules import parse_rules
from rummy_cli.notation.parser import parse_move, read_cards
from rummy_cli.notation.plain_text import plain
from rummy_cli.notation.seats import read_seat
from rummy_cli.support.errors import IllegalMoveError, RummyError, SetupError, TranscriptError
from rummy_cli.support.files import STANDARD_STREAM
from rummy_cli.support.wording import listed, quoted, suggestion
from rummy_cli.transcript.deal_lines import DEAL_KEYS, DealLines
from rummy_cli.transcript.header import HEADER_KEYS, Header
from rummy_cli.transcript.text_lines import (
    MAX_BYTES,
    NumberedLine,
    check_size,
    encoding_of,
    numbered_lines,
)
from rummy_cli.transcript.writer import result_text

NO_FILE = "<text>"  # What messages and positions call a transcript that was given as text.

# The tags that are kept, without their `x-`. docs/transcripts.md says what each is for.
_KNOWN_TAGS = re.compile(
    r"id|assisted|scripted|mode|daily|resigned|hosted|dealt|own-rival|played-on"
    r"|order-[1-6]|deal-[0-9]{1,6}"
)
_ACE_OR_COURT_CARD = re.compile(r"\b[ajqk][cdhs]\b")

# How an RTF, a DOCX, a PDF and an old Word file begin.
_DOCUMENT_SIGNATURES = (b"{\\rtf", b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0")
_KEYS = (*HEADER_KEYS, "round", *DEAL_KEYS, "end", "left", "result")
_NUMBERED_KEYS = ("player", "hand", "left", "round", "")  # A turn's key is a number alone.
_KEY = re.compile(r"([a-z]*) ?([0-9]{1,6})?")
ROUND_LINE = re.compile(r"round ?:? ?([0-9]{1,6}) ?[:.]?")
_RESULT = re.compile(
    r"(?:player ?)?(?P<winner>[0-9]|nobody) wins,?(?: (?P<points>[0-9,]{1,6})(?: points?)?)?"
    r"(?: ?\( ?(?P<ending>[a-z]+) ?\))?\.?"
)

_parse_move = lru_cache(maxsize=4096)(parse_move)  # The same few moves come again and again.


class FileText(NamedTuple):
    """A file's decoded text, with the encoding that it was found to be in."""

    text: str
    encoding: str


class Transcript(NamedTuple):
    """A game that was read from text, and where in that text each of its moves is."""

    game: GameState
    move_lines: list[list[int]]  # For each round, the line of each of its moves.


def read_file(path: str | os.PathLike[str]) -> Transcript:
    """Read a transcript file. Any fault raises TranscriptError, with the file and the line."""
    return read_text(read_file_text(path), os.fspath(path))


def transcripts_in(folder: Path) -> list[Path]:
    """List a folder's `*.rummy` files by name, or raise TranscriptError if it has none.

    Whatever reads a folder of games uses this. It passes over hidden files, such as the `._a.rummy`
    that macOS leaves beside `a.rummy`.
    """
    visible = [file for file in folder.iterdir() if not file.name.startswith(".")]
    files = sorted(file for file in visible if file.suffix.lower() == ".rummy")
    if not files:
        raise TranscriptError(str(folder), None, "this folder has no .rummy files")
    return files


def read_file_text(path: str | os.PathLike[str]) -> str:
    """Return the text of a file, or for `-` of standard input. Any fault raises TranscriptError."""
    name = os.fspath(path)
    try:
        if name == STANDARD_STREAM:
            data = _standard_input()
        elif Path(path).is_dir():
            raise TranscriptError(name, None, "this is a folder, not a transcript file")
        else:
            with Path(path).open("rb") as stream:
                data = stream.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise TranscriptError(name, None, "no such file") from None
    except OSError as error:
        raise TranscriptError(name, None, f"cannot be read: {error.strerror}") from None
    return file_text(data, name).text


@cache
def _standard_input() -> bytes:
    """Return all of standard input, which is read once however often it is named."""
    return sys.stdin.buffer.read(MAX_BYTES + 1)


def file_text(data: bytes, name: str) -> FileText:
    """Decode the bytes of the file called `name`. Refuse a huge one, or a word processor's."""
    check_size(len(data), name)
    if data.startswith(_DOCUMENT_SIGNATURES):
        raise TranscriptError(name, 1, "this is a binary or word-processor file: save it as text")
    encoding = encoding_of(data, name)
    return FileText(data.decode(encoding, "replace"), encoding)


def read_text(text: str, name: str = NO_FILE) -> Transcript:
    """Read a transcript's text. Any fault raises TranscriptError, with `name` and the line."""
    check_size(len(text), name)
    reader = _Reader()
    last = NumberedLine(1, "", True)  # The last line that is not blank.
    for line in numbered_lines([text], name):
        if line.text.strip():
            last = line
        try:
            reader.read(line)
        except RummyError as error:
            cut_off = not line.ended and not isinstance(error, IllegalMoveError)
            cause = f"{error} (the file ends here: was it cut off?)" if cut_off else str(error)
            raise TranscriptError(name, line.number, cause) from None
    if not last.text:
        raise TranscriptError(name, 1, "the file is empty")
    try:
        return reader.finish()
    except RummyError as error:
        raise TranscriptError(name, last.number, str(error)) from None


class _Reader:
    """Builds a game from a transcript's lines, which it is given one at a time."""

    def __init__(self) -> None:
        self._header = Header()
        self._tags: dict[str, str] = {}  # The known `x-` lines so far, without the prefix.
        self._game: GameState | None = None  # None until `round 1` ends the header.
        self._dealing: DealLines | None = None  # The deal being read, until the first move.
        self._move_lines: list[list[int]] = []  # For each round, the line of each of its moves.
        self._has_result = False  # Whether this round has had its `result:` line.

    def read(self, line: NumberedLine) -> None:
        """Take in the next line, whatever it is: a comment, a title, a tag, a round or an entry."""
        text = plain(line.text).partition("#")[0].strip()
        key, colon, value = text.partition(":")
        key, value = key.rstrip(), value.lstrip()
        if not text or text.startswith("```"):  # Chat apps fence pasted text.
            return
        if not colon and not self._header.begun:
            _check_title(text)
            return
        if key.startswith("round") and (found := ROUND_LINE.fullmatch(text)):
            self._begin_round(int(found[1]))
        elif not colon:
            raise SetupError(f"expected `key: value` or `round N`, not {quoted(text)}")
        elif key.startswith("x-"):
            if _KNOWN_TAGS.fullmatch(key[2:]):
                has_cards = key.startswith(("x-deal-", "x-order-"))
                self._tags[key[2:]] = _with_cards_as_written(value) if has_cards else value
        else:
            self._read_entry(*split_key(key), value, line)

    def finish(self) -> Transcript:
        """Return the transcript after its last line. Refuse one that stops short of a deal."""
        if self._game is None:
            if self._header.begun:
                raise SetupError("the file stops before its first deal: `round 1` is missing")
            raise SetupError("this is not a Rummy transcript: it has no `player 1:` line")
        if self._dealing is not None and (missing := self._dealing.missing()):
            raise SetupError(f"the file is cut off inside a deal: `{missing}:` is missing")
        self._end_deal(self._game)
        self._game.tags.update(self._tags)
        return Transcript(self._game, self._move_lines)

    def _read_entry(self, key: str, number: int | None, value: str, line: NumberedLine) -> None:
        """Take in a line `key number: value`, and add it to the header, the deal or the play.

        A turn's line, such as `2: draw`, has a number and an empty key.
        """
        game = self._game
        if key in HEADER_KEYS:
            if game is not None:
                raise SetupError(f"`{key}` belongs in the header, above round 1")
            if number is None:
                self._header.add(key, value)
            else:
                # A name keeps its case and may hold a `#`, so it comes from the line as typed.
                as_typed = re.split("[:：︓﹕]", line.text, maxsplit=1)[-1]
                self._header.add_player(number, as_typed)
        elif game is None or key == "round":
            self._header.game()  # A missing player is the likelier fault, so it is named first.
            raise SetupError("expected a line with only `round N` first")
        elif key in DEAL_KEYS and self._dealing is not None:
            self._dealing.add(key, number, value)
        elif key in DEAL_KEYS:
            _read_restock(game, key, value)
        elif key == "end":
            self._end_deal(game, may_be_blank=True)
            _declare_out(game, value)
        else:
            self._end_deal(game)
            if number is None:  # Only `result` is left of the keys that take no number.
                self._check_result(game, value)
            elif key == "left":
                game.reveal(number - 1, *read_hand_left(value))
            else:
                self._play(game, number, value, line.number)

    def _begin_round(self, number: int) -> None:
        """Take in a line `round N`, and start collecting its deal. Refuse one that is not due."""
        game = self._game = self._game or self._header.game()
        self._end_deal(game)
        if game.winner is not None:
            raise SetupError(f"the game is over: player {game.winner + 1} has won")
        if not game.needs_deal():
            raise SetupError(_why_unfinished(game))
        if number != len(game.rounds) + 1:
            raise SetupError(f"expected round {len(game.rounds) + 1}, not round {number}")
        self._dealing = DealLines(game, game.next_dealer())
        self._has_result = False

    def _end_deal(self, game: GameState, may_be_blank: bool = False) -> None:
        """If a deal's lines are being collected, start the round with those cards.

        A round that is declared over at once `may_be_blank`, with no card noted.
        """
        if self._dealing is not None:
            game.start_round(self._dealing.deal(may_be_blank))
            self._move_lines.append([])
            self._dealing = None

    def _play(self, game: GameState, seat: int, value: str, line_number: int) -> None:
        """Make the moves of a turn's line for `seat`, from 1, and note the line that has them."""
        moves: list[Move] = [_parse_move(text) for text in value.split(";") if text.strip()]
        if not moves:
            raise SetupError(f"player {seat}'s line has no move")
        current = game.rounds[-1]
        for move in moves:
            if current.table.ending is None and current.table.turn != seat - 1:
                turn = current.table.turn + 1
                raise IllegalMoveError(f"it is player {turn}'s turn, not player {seat}'s")
            game.play(move)
            self._move_lines[-1].append(line_number)

    def _check_result(self, game: GameState, value: str) -> None:
        """Refuse a `result:` line unless it agrees with how the moves ended the round."""
        outcome = game.rounds[-1].outcome
        found = _RESULT.fullmatch(value)
        if self._has_result:
            raise SetupError("result: is given twice in this round")
        if not found:
            raise SetupError(f"write a result as `1 wins 64 (out)`, not {quoted(value)}")
        if outcome is None and game.rounds[-1].table.ending is not None:
            raise SetupError(_why_unfinished(game))
        if outcome is None:
            raise IllegalMoveError("wrong result: the round is not over")
        winner = None if found["winner"] == "nobody" else int(found["winner"]) - 1
        if (
            winner != outcome.winner
            or (found["points"] or "0").replace(",", "") != str(outcome.points)
            or found["ending"] not in (None, outcome.ending)
        ):
            raise IllegalMoveError(f"wrong result: the moves give `{result_text(outcome)}`")
        self._has_result = True


def read_hand_left(text: str) -> tuple[Cards, int]:
    """Read what an unknown hand held at a round's end: cards such as `Kd 4c`, or their points.

    Return (cards, 0) for the first, and (0, points) for the second.
    """
    if found := re.fullmatch(r"([0-9]{1,4})(?: ?(?:points?|pts))?\.?", plain(text)):
        return 0, int(found[1])
    if cards := sum(read_cards(text)):
        return cards, 0
    raise SetupError("give the cards left, as in Kd 4c, or only their points, as in 14")


def _declare_out(game: GameState, value: str) -> None:
    """Take in a line such as `end: 2 rummy`, which says who went out where moves are missing."""
    seat = value.removesuffix(" rummy")
    game.rounds[-1].declare_out(read_seat(seat, game.names()), is_rummy=seat != value)


def _why_unfinished(game: GameState) -> str:
    """Word the complaint that the last round is not finished, naming any missing `left` line."""
    current = game.rounds[-1]
    unfinished = f"round {len(game.rounds)} is not finished"
    if current.table.ending is None:
        return unfinished
    seat = current.unrevealed_seats()[0] + 1
    return (
        f"{unfinished}: add `left {seat}:` with the cards that player {seat} had, or their points"
    )


def _check_title(text: str) -> None:
    """Refuse a line above the header that is really a `rules:` line without its colon.

    It would otherwise be passed over as a title, and the game read under the wrong rules.
    """
    key, _, value = text.partition(" ")
    try:
        is_rules = key == "rules" and parse_rules(value) != Rules()
    except SetupError:
        return
    if is_rules:
        raise SetupError(f"a colon is missing: write `rules: {value}`")


@lru_cache(maxsize=64)
def split_key(key: str) -> tuple[str, int | None]:
    """Split a line's key into its word and number: `hand 2` is ("hand", 2), and `2` is ("", 2).

    An unknown key is refused, as is a missing or a needless number.
    """
    found = _KEY.fullmatch(key)
    if not found or not key or (found[1] and found[1] not in _KEYS):
        hint = suggestion(key, _KEYS, f"the keys are {listed(_KEYS)}")
        raise SetupError(f"unknown key {quoted(key)}: {hint}")
    if (found[1] in _NUMBERED_KEYS) != bool(found[2]):
        raise SetupError(f"`{found[1]}` takes no number" if found[2] else f"`{key}` needs a number")
    return found[1], int(found[2]) if found[2] else None


def _read_restock(game: GameState, key: str, value: str) -> None:
    """Take in a `stock:` line in mid-round. Refuse any other `key` of a deal there.

    The line gives the order of a reshuffled stock, or is checked against a turned-over one.
    """
    current = game.rounds[-1]
    if key != "stock":
        raise SetupError(f"`{key}` belongs in the deal, above the round's first move")
    table, stock, listed_cards = current.table, current.stock, read_cards(value)
    is_in_play = current.outcome is None
    turns_over = is_in_play and game.rules.stock == "turn-over"
    if turns_over and table.stock_count == 0:
        _check_turned_over(listed_cards, [table.discards()])
    elif turns_over and table.restocks:
        _check_turned_over(listed_cards, [table.restocks[-1].cards, stock.remaining_order()])
    elif is_in_play and table.restocks and not stock.orders[-1]:
        stock.stack(to_order(listed_cards))
    else:
        raise SetupError("a new `stock:` line belongs just after a reshuffle")


def _check_turned_over(listed_cards: list[Cards], true_orders: list[list[Cards]]) -> None:
    """Refuse a `stock:` line for a turned-over pile unless it begins one of the `true_orders`.

    Such a stock needs no line. One that is given may list it before or after the first draw.
    """
    if not any(order[: len(listed_cards)] == listed_cards for order in true_orders):
        order = " ".join(map(card_name, true_orders[0]))
        raise SetupError(f"the pile is turned over unshuffled, which makes the stock {order}")


def _with_cards_as_written(tag: str) -> str:
    """Give the cards in a lower-case tag their capitals again, as in `Ks`.

    A save must read back exactly as it was written, or it is taken for one that somebody typed.
    """
    return _ACE_OR_COURT_CARD.sub(lambda card: card[0].capitalize(), tag)
