"""Reading transcripts as people type them, refusing faults by their line, and reading folders."""

import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import CASES, rummy_json
from rummy_cli import TranscriptError
from rummy_cli.engine.players import HUMAN
from rummy_cli.transcript.reader import file_text, read_file, read_text, transcripts_in
from rummy_cli.transcript.text_lines import MAX_BYTES, MAX_LINE
from rummy_cli.transcript.writer import game_text, round_text

CLEAN = (CASES / "typed/clean.rummy").read_text()
APPLE_DOUBLE = b"\0\5\x16\7\0\2\0\0Mac OS X        "  # How a `._` file of macOS begins.


def play_of(game):
    return game.rules, [round_text(played) for played in game.rounds]


def from_bytes(data):
    return read_text(file_text(data, "f").text, "f").game


@pytest.mark.parametrize("path", sorted(CASES.glob("typed/*.rummy")), ids=lambda path: path.stem)
def test_typed_cases_are_the_clean_game(path):
    game = read_file(path).game
    assert play_of(game) == play_of(read_text(CLEAN).game)
    assert game.totals == (0, 60)
    assert game.players[0] in [(name, HUMAN) for name in ("North", "NORTH", "Zoë")]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace(": ", "：").replace(";", "；"),
        lambda text: text.replace("\n", "\u200e\n\u200b"),
        lambda text: text.replace("meld 5h 6h 7h", "Meld 5h–7h"),
        lambda text: text.replace("North", "“North #1”"),
        lambda text: text.replace("; ", "\n1: ", 2),
        lambda text: f"```\n{text}```\n",
        lambda text: text + "\x1a",
        lambda text: f"Round 3\nof the club night\n{text}",
        lambda text: text.replace("round 1", "x-anything: at all\nround 1"),
        lambda text: text.replace("stock: 9d 6c\n", ""),
        lambda text: text.replace("stock: 9d 6c", "stock: 9d"),
        lambda text: "\n".join(
            line.replace(" (human)", "")
            for line in text.splitlines()
            if not line.startswith(("format", "rules", "dealer", "result"))
        ),
    ],
)
def test_harmless_changes(change):
    assert read_text(change(CLEAN)).game.totals == (0, 60)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("rummy 1", "rummy 4", 1, "newer"),
        ("format: rummy 1", "Rules club", 1, "colon is missing"),
        ("rummy 1", "poker", 1, "unknown format"),
        ("player 2", "player 1", 3, "given twice"),
        ("player 2", "player 3", 6, "player 2 is missing"),
        ("North", "N" * 101, 2, "100 characters"),
        ("North (human)", "North (x) y", 2, "quote a name"),
        ("rules:", "rulez:", 4, "did you mean rules"),
        ("standard", "standard\nseed: -1", 5, "a seed is"),
        ("round 1", "round 2", 6, "expected round 1"),
        ("round 1\n", "", 6, "round N"),
        ("dealer: 2", "dealer: 3", 7, "no seat"),
        ("dealer: 2", "dealer: 1", 12, "player 2's turn"),
        ("9c 2c", "9c", 8, "needs 10 cards"),
        ("Ad As\nup", "Ad Ks\nup", 9, "Ks is dealt twice"),
        ("upcard: Kc\n", "", 11, "half a deal"),
        ("stock: 9d 6c", "stock: 9d Kc", 11, "dealt twice"),
        ("stock: 9d 6c", "stock: 9d\n6c", 12, "expected `key: value`"),
        ("stock: 9d 6c", "stock: 6c 9d", 12, "top of the stock is 6c"),
        ("stock: 9d 6c\n1: draw 9d", "1: draw", 11, "name the card"),
        ("stock: 9d 6c\n1: draw 9d", "1: draw As", 11, "not in the stock"),
        ("draw 9d", "take 9d", 12, "top discard is Kc"),
        ("Ks\n2:", "Ks; draw\n2:", 12, "player 2's turn"),
        ("Ks\n2:", "Ks\nstock: 2d\n2:", 13, "after a reshuffle"),
        ("Ks\n2:", "Ks\nround 2\n2:", 13, "not finished"),
        ("Ks\n2:", "Ks\nrules: club\n2:", 13, "in the header"),
        ("; discard 6c", "", 14, "not over"),
        ("wins 60", "wins 30", 14, "2 wins 60"),
        ("(rummy)", "(out)", 14, "wrong result"),
        ("(rummy)", "(rummy)\nresult: 2 wins 60", 15, "given twice"),
        ("(rummy)", "(rummy)\n1: draw", 15, "round is over"),
    ],
)
def test_faults_name_their_line(old, new, line, cause):
    with pytest.raises(TranscriptError, match=f"^f:{line}: .*{cause}"):
        read_text(CLEAN.replace(old, new), "f")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"{\\rtf1\\ansi format: rummy 1}", "word-processor"),
        (b"Dear diary\n", "not a Rummy transcript"),
        (b"x" * (MAX_LINE + 1), "line is over"),
        (CLEAN.encode().partition(b"\nround")[0], "before its first deal"),
        (CLEAN.encode().partition(b"hand 2")[0], "cut off inside a deal"),
        (CLEAN.encode().partition(b"s\n2:")[0], "K has no suit.*cut off"),
    ],
)
def test_each_kind_of_bad_file_has_its_message(data, cause):
    with pytest.raises(TranscriptError, match=cause):
        from_bytes(data)


def test_bad_paths():
    with Path("huge.rummy").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    causes = {".": "folder", "nowhere": "no such file", "huge.rummy": "16 MiB"}
    causes["huge.rummy/inside"] = "cannot be read" if os.name == "posix" else "no such file"
    for path, cause in causes.items():
        with pytest.raises(TranscriptError, match=cause):
            read_file(path)


def test_a_file_cut_anywhere_is_refused_or_is_the_start_of_the_game():
    whole = read_text(CLEAN).game.rounds[0].moves()
    for length in range(len(CLEAN)):
        try:
            moves = read_text(CLEAN[:length]).game.rounds[0].moves()
        except TranscriptError:
            continue
        assert moves == whole[: len(moves)]


@settings(max_examples=400)
@given(
    st.integers(0, len(CLEAN)),
    st.integers(0, 12),
    st.binary(max_size=6) | st.text().map(str.encode),
)
def test_any_damage_gives_a_game_or_a_clear_error(start, length, patch):
    data = CLEAN.encode()
    try:
        game = from_bytes(data[:start] + patch + data[start + length :])
    except TranscriptError as error:
        assert error.line >= 1
    else:
        assert play_of(read_text(game_text(game)).game) == play_of(game)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("resigned", "1"),
        ("daily", "2026-12-29"),
        ("mode", "rated"),
        ("id", "game-ad"),
        ("order-1", "1 0 suit sorted Ad 10h Ks"),
    ],
)
def test_a_known_tag_is_kept_and_an_unknown_one_is_dropped(key, value):
    assert read_text(f"{CLEAN}x-{key}: {value}\nx-weather: fine\n").game.tags == {key: value}


def test_a_folder_s_transcripts_are_its_visible_rummy_files_in_order():
    for name in ("b.rummy", "a.RUMMY", "._b.rummy", ".#b.rummy", "b.txt"):
        Path(name).touch()
    assert transcripts_in(Path()) == [Path("a.RUMMY"), Path("b.rummy")]


def test_a_folder_of_hidden_files_has_no_transcripts():
    Path("._a.rummy").write_bytes(APPLE_DOUBLE)
    with pytest.raises(TranscriptError, match=r"has no \.rummy files"):
        transcripts_in(Path())


def test_a_hidden_file_does_not_stop_a_match_from_a_folder():
    Path("deals").mkdir()
    Path("deals/a.rummy").write_text(CLEAN)
    match = ("simulate", "hard", "normal", "--from", "deals", "--seed", 1, "--jobs", 1)
    before = rummy_json(*match)
    Path("deals/._a.rummy").write_bytes(APPLE_DOUBLE)
    after = rummy_json(*match)
    assert (after["turns"], after["players"]) == (before["turns"], before["players"])
