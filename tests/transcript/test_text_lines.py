"""Bytes to lines: encodings, mixtures of them, line endings and pipes."""

import codecs
import os
from pathlib import Path

import pytest

from helpers import CASES, rummy
from rummy_cli import TranscriptError
from rummy_cli.transcript.reader import file_text, read_text
from rummy_cli.transcript.text_lines import numbered_lines, text_as_it_comes

CLEAN = (CASES / "typed/clean.rummy").read_text()


def parts(line):
    return line.number, line.text, line.ended


def from_bytes(data):
    return read_text(file_text(data, "f").text, "f").game


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n", "\u2028", "\v", "\x85"])
def test_any_encoding_and_line_ending(encoding, ending):
    transcript = read_text(file_text(CLEAN.replace("\n", ending).encode(encoding), "f").text)
    assert transcript.game.totals == (0, 60)
    assert transcript.move_lines[0][0] == 12


def test_lines_come_as_soon_as_a_pipe_has_them():
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as stream, os.fdopen(writing, "wb", buffering=0) as pipe:
        lines = numbered_lines(text_as_it_comes(stream, "f"), "f")
        pipe.write(b"draw\r")
        assert parts(next(lines)) == (1, "draw", True)
        pipe.write(b"\nsort\n")
        assert parts(next(lines)) == (2, "sort", True)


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


def test_mixed_encodings_in_the_comments_alone_do_no_harm():
    comments = "# 4♣\n".encode() + "# café\n".encode("cp1252")
    assert from_bytes(CLEAN.encode() + comments).totals == (0, 60)


def test_a_line_that_powershell_added_in_utf_16_is_refused_as_mixed_encodings():
    with pytest.raises(TranscriptError, match=r"^f:15: .*mixes UTF-16 with another encoding"):
        from_bytes(CLEAN.encode() + "# good game\r\n".encode("utf-16-le"))


def test_a_million_carriage_returns_are_a_million_lines():
    assert list(map(parts, numbered_lines(["\r" * 10**6 + "d\n"], "f"))) == [(10**6 + 1, "d", True)]


@pytest.mark.parametrize(
    ("data", "status"),
    [
        (CLEAN.replace("North", "Łukasz").encode("cp1250"), 0),
        (CLEAN.replace("North", "Иван").encode("cp1251"), 0),
        (CLEAN.replace("meld 4s", "meld 4♠").encode() + "# café\n".encode("cp1252"), 1),
    ],
)
def test_a_file_that_is_read_as_windows_1252_gets_one_line_that_says_so(data, status):
    Path("g.rummy").write_bytes(data)
    done = rummy("replay", "g.rummy", "g.rummy")
    warning = "g.rummy was read as Windows-1252. If a name or a card looks wrong, save it as UTF-8"
    assert done.returncode == status and done.stderr.count(warning) == 1
