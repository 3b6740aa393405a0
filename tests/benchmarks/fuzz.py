"""Coverage-guided fuzzing of the two parsers, on an uncompiled install with atheris.

python tests/benchmarks/fuzz.py moves|transcripts -max_total_time=300
"""

import shutil
import sys
import tempfile
from pathlib import Path

import atheris

# A module that is imported any earlier gives the fuzzer no coverage.
with atheris.instrument_imports(include=["rummy_cli"]):
    from rummy_cli.notation.parser import parse_move
    from rummy_cli.support.errors import TranscriptError, UnreadableMoveError
    from rummy_cli.transcript.reader import file_text, read_text
    from rummy_cli.transcript.writer import game_text

SAMPLE_MOVES = [
    "draw 8h",
    "m 5h-7h",
    "meld 7♠, 7h 7c",
    "lay off 3h 4h on 1",
    "l 8h 2",
    "x 10♦\ufe0f",
]


def moves(data):
    """Check that any bytes are refused clearly, or are a move that reads back as itself."""
    try:
        move = parse_move(data.decode(errors="replace"))
    except UnreadableMoveError:
        return
    assert parse_move(str(move)) == move


def transcripts(data):
    """Check that any bytes are refused clearly, or are a game that reads back as itself."""
    try:
        written = game_text(read_text(file_text(data, "fuzz").text).game)
    except TranscriptError:
        return
    assert game_text(read_text(written).game) == written


def main():
    target = {"moves": moves, "transcripts": transcripts}[sys.argv[1]]
    corpus = Path(tempfile.mkdtemp(prefix="rummy-fuzz-"))
    if target is moves:
        for number, text in enumerate(SAMPLE_MOVES):
            (corpus / str(number)).write_bytes(text.encode())
    else:
        for path in (Path(__file__).parents[1] / "cases").glob("*/*.rummy"):
            shutil.copy(path, corpus)
    atheris.Setup([sys.argv[0], str(corpus), "-timeout=2", *sys.argv[2:]], target)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
