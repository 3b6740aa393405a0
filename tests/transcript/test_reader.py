import codecs
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import CASES, ROOT, loop_for, rummy, rummy_json
from rummy_cli import TranscriptError
from rummy_cli.engine.game import GameState
from rummy_cli.engine.players import HUMAN, Kind, Player
from rummy_cli.transcript.reader import file_text, read_file, read_text, transcripts_in
from rummy_cli.transcript.text_lines import MAX_BYTES, MAX_LINE, numbered_lines, text_as_it_comes
from rummy_cli.transcript.writer import game_text, round_text

CLEAN = (CASES / "typed/clean.rummy").read_text()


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


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n", "\u2028", "\v", "\x85"])
def test_any_encoding_and_line_ending(encoding, ending):
    transcript = read_text(file_text(CLEAN.replace("\n", ending).encode(encoding), "f").text)
    assert transcript.game.totals == (0, 60)
    assert transcript.move_lines[0][0] == 12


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
        ("rummy 1", "rummy 3", 1, "newer"),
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


def test_lines_come_as_soon_as_a_pipe_has_them():
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as stream, os.fdopen(writing, "wb", buffering=0) as pipe:
        lines = numbered_lines(text_as_it_comes(stream, "f"), "f")
        pipe.write(b"draw\r")
        assert next(lines) == (1, "draw", True)
        pipe.write(b"\nsort\n")
        assert next(lines) == (2, "sort", True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_pipe_may_bring_any_line_alone(encoding):
    script = ["d", "x 7♠", "m 5–7h", "# 你好世界，这是我的游戏", "save Zoë.rummy", "# Привет", "8h"]
    encoder = codecs.getincrementalencoder(encoding)()
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as stream, os.fdopen(writing, "wb", buffering=0) as pipe:
        lines = numbered_lines(text_as_it_comes(stream, "f"), "f")
        for line in script:
            pipe.write(encoder.encode(f"{line}\r\n"))
            assert next(lines).text == line


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [("こんにちは、ゲーム", "sjis"), ("Привет, Ѓ " * 60, "cp1251"), ("Müller", "cp437")],
    ids=["sjis", "cp1251", "cp437"],
)
@pytest.mark.parametrize("padding", ["", " "])
def test_a_comment_in_any_code_page_does_no_harm(comment, encoding, padding):
    assert from_bytes(f"# {comment}{padding}\n{CLEAN}".encode(encoding)).totals == (0, 60)


@pytest.mark.parametrize("padding", ["", " "])
def test_a_stray_zero_is_reported_on_its_line(padding):
    with pytest.raises(TranscriptError, match=r"^f:12: this is binary"):
        from_bytes(CLEAN.replace("Ks\n2:", f"Ks{padding}\0\n2:").encode())


def test_an_ellipsis_in_windows_1252_ends_no_line():
    text = CLEAN.replace("Ks\n2:", "Ks # so… why?\n2:")
    assert file_text(text.encode("cp1252"), "f").text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["José", "Zoë’s", "Ñ", "Åsa €"])
def test_a_name_is_read_as_it_was_written(name, encoding):
    assert from_bytes(CLEAN.replace("North", name).encode(encoding)).players[0].name == name


def test_cards_in_one_encoding_and_a_name_in_another_are_refused():
    data = CLEAN.replace("meld 5h 6h 7h", "meld 5♥ 6♥ 7♥").encode()
    with pytest.raises(TranscriptError, match=r"^f:2: the file mixes encodings: line 12 has UTF-8"):
        from_bytes(data.replace(b"North", "Zoë".encode("cp1252")))


@pytest.mark.parametrize(
    ("old", "new", "line"), [("meld 4s", "meld 4♠", 12), ("North", "Zoë", 2), ("f", "\ufefff", 1)]
)
def test_utf_8_beside_a_comment_in_windows_1252_is_refused_as_mixed_encodings(old, new, line):
    Path("g.rummy").write_bytes(CLEAN.replace(old, new, 1).encode() + "# café\n".encode("cp1252"))
    done = rummy("replay", "g.rummy")
    assert done.returncode == 1
    assert f"g.rummy:15: the file mixes encodings: line {line} has UTF-8" in done.stderr


def test_mixed_encodings_in_the_comments_alone_do_no_harm():
    comments = "# 4♣\n".encode() + "# café\n".encode("cp1252")
    assert from_bytes(CLEAN.encode() + comments).totals == (0, 60)


def test_a_script_in_mixed_encodings_is_refused_at_its_line():
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as stream, os.fdopen(writing, "wb", buffering=0) as pipe:
        lines = numbered_lines(text_as_it_comes(stream, "f"), "f")
        pipe.write(b"draw\n")
        assert next(lines).text == "draw"
        pipe.write("x 4♣\n".encode() + "# café\n".encode("cp1252"))
        with pytest.raises(TranscriptError, match=r"^f:3: the file mixes encodings: line 2 has"):
            next(lines)


def test_a_line_that_powershell_added_in_utf_16_is_refused_as_mixed_encodings():
    with pytest.raises(TranscriptError, match=r"^f:15: .*mixes UTF-16 with another encoding"):
        from_bytes(CLEAN.encode() + "# good game\r\n".encode("utf-16-le"))


APPLE_DOUBLE = b"\0\5\x16\7\0\2\0\0Mac OS X        "  # How a `._` file of macOS begins.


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


@pytest.mark.parametrize(
    ("key", "value"), [("resigned", "1"), ("daily", "2026-12-29"), ("mode", "rated")]
)
def test_a_known_tag_is_kept_and_an_unknown_one_is_dropped(key, value):
    assert read_text(f"{CLEAN}x-{key}: {value}\nx-weather: fine\n").game.tags == {key: value}


def test_a_million_carriage_returns_are_a_million_lines():
    assert list(numbered_lines(["\r" * 10**6 + "d\n"], "f")) == [(10**6 + 1, "d", True)]


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("Ann (Leeds) (human)", "Ann (Leeds)", "human"),
        ("Bo (2) jr (3) (hard) # (easy)", "Bo (2) jr (3)", "hard"),
    ],
)
def test_the_last_bracket_is_the_kind(text, name, kind):
    game = read_text(CLEAN.replace("North (human)", text)).game
    assert game.players[0] == (name, Kind(kind))


def test_the_written_form():
    lines = game_text(read_file(CASES / "typed/short-commands.rummy").game).splitlines()
    assert lines[3] == "rules: standard target=100"
    assert lines[-3:] == [
        "1: draw 9d; meld 5h 6h 7h; meld 4c 4d 4s; discard Ks",
        "2: draw 6c; layoff 4h on 1; layoff 2h 3h on 1; layoff 8h on 1; meld 10s Js Qs; "
        "meld Ac Ad As; discard 6c",
        "result: 2 wins 60 (rummy)",
    ]


@given(st.text(min_size=1, max_size=40).filter(str.strip), st.sampled_from(["human", "a (1).py:B"]))
def test_any_name_survives_and_adds_no_line(name, kind):
    loop = loop_for(["human", "human"])
    loop.deal()
    game = GameState([Player(name, Kind(kind)), Player("B", HUMAN)], loop.game.rules, 1)
    game.start_round(loop.game.rounds[0].deal())
    assert len(game_text(game).splitlines()) == len(game_text(loop.game).splitlines())
    assert read_text(game_text(game)).game.players == game.players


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
    "path", sorted(ROOT.glob("transcripts/*.rummy")), ids=lambda path: path.stem
)
def test_the_sample_games_are_whole_and_in_written_form(path):
    game = read_file(path).game
    assert game.winner is not None
    assert game_text(game) == path.read_text()


def test_a_date_is_kept():
    dated = CLEAN.replace("\nround 1", "date: 2024-02-29 20:15\n\nround 1")
    assert "\ndate: 2024-02-29 20:15\n" in game_text(read_text(dated).game)
