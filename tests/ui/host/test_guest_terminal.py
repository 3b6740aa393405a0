"""What a guest sees and types, over SSH on the loopback address."""

import asyncio
import os
import random
import re
from collections import defaultdict
from pathlib import Path

import pytest
from prompt_toolkit.input import typeahead

from helpers.guests import Guest, connect, heard, seated, typed, until
from rummy_cli.ui.host import guest_terminal


async def with_the_game_over(server, **options):
    """A guest who has missed a rummy, and then gone out."""
    guest = await seated(server, **options)
    typed(server.host, "d; x Kd")
    await guest.sees("North discards")
    guest.type("d; x 10h")
    await until(lambda: "Ann: discard" in heard(server.host))
    typed(server.host, "d; x 2h")
    await guest.sees("discards 2♥")
    guest.type("d; m")
    await until(lambda: "Ann: meld" in heard(server.host))
    guest.type(f"x {server.table.policy.game.view(1).hand[0]}")
    await guest.sees("Ann wins the game", "What next")
    return guest


def test_news_does_not_cost_a_half_typed_line_and_the_turn_rings_the_bell(server):
    async def play():
        guest = await seated(server)
        guest.press("say hel")
        await guest.sees("> say hel")
        typed(server.host, "d; x Kd")
        await guest.sees("North discards K♦.", "t: take Kd")
        assert guest.text.count("say hel") == 1 and guest.raw.count(b"\a") == 1
        guest.type("lo")
        await guest.sees("Ann says: hello")
        guest.press("dr\t")
        await guest.sees("> draw")
        assert not re.search("[AJ359][♣♦]", guest.raw.decode().replace("K♣", ""))

    asyncio.run(play())


def test_key_mode_follows_the_guests_own_window_and_the_others_moves(server):
    async def play():
        guest = await seated(server, env={"LANG": "C", "NO_COLOR": "1"})
        assert guest.raw.isascii() and b"[31m" not in guest.raw
        guest.type("keys")
        await guest.sees("[Sort]", "Waiting for North")
        guest.screen.resize(36, 120)
        guest.process.change_terminal_size(120, 36)
        await guest.sees("Stock 31")
        typed(server.host, "d; x Kd")
        await guest.sees("North draws, discards Kd.", "D draw")
        typed(server.host, "say your go")
        await guest.sees("North says: your go")
        guest.press("s?")
        await guest.sees("say TEXT", "Press any key.")
        assert "hint" not in guest.text
        guest.press(" ")
        await guest.sees("North says: your go", "[Sort]")
        guest.press("d:prompt\r")
        await guest.sees("Ann's hand", "+new+", "You can go out!")
        guest.type("keys")
        await guest.sees("Stock 29")
        guest.press("ax")
        await guest.sees("Ann goes rummy!", "[Again]  [Review]  [Leave]")
        guest.press("q")
        await guest.sees("The same code brings you back.")
        assert "Ann has left" in typed(server.host, "say bye")
        guest = await Guest.join(server.port, server.codes[1])
        await guest.sees("Ann goes rummy!", "[Again]  [Review]  [Leave]")

    asyncio.run(play())


def test_a_screen_reader_gets_sentences_and_keeps_them_on_coming_back(server):
    async def play():
        guest = await seated(server)
        guest.type("plain")
        await guest.sees("queen of spades")
        guest.connection.abort()
        guest = await Guest.join(server.port, server.codes[1])
        await guest.sees("queen of spades")
        typed(server.host, "d; x Kd")
        await guest.sees("North discards king of diamonds.", "d: draw from the stock.")
        assert "+--" not in guest.text and b"[31m" not in guest.raw

    asyncio.run(play())


def test_talk_wraps_and_never_hides_the_game(server):
    async def play():
        guest = await seated(server)
        guest.type("keys")
        await guest.sees("[Sort]")
        typed(server.host, "d; x Kd", "say " + "漢" * 50)
        await until(lambda: guest.text.count("漢") == 50, lambda: guest.text)
        typed(server.host, "say https://example.org/" + "z" * 150)
        await until(lambda: guest.text.count("z") == 150, lambda: guest.text)
        guest.press("d")
        await guest.sees("X discard")
        guest.type(":m 777")
        await guest.sees("melds 7♣ 7♥ 7♠")
        typed(server.host, "say " + "y" * 495, "say " + "z " * 247 + "z")
        table = ["North  10 cards  0 pts", "Ann  8 cards  0 pts", "1│7♣│7♥│7♠", "Q♠", "[Meld]"]
        await guest.sees("North says: z z", "~ Tab: more", *table)
        guest.press("\t")
        await until(lambda: "z " * 10 in guest.text and "y" * 70 in guest.text)
        guest.press("\x1b")
        await guest.sees(*table)
        guest.type(":m; 10h")
        await guest.sees("Ann wins the game", "North says: z z", "~ Tab: more", "[Again]")

    asyncio.run(play())


def test_news_does_not_turn_the_page_of_a_review(server):
    async def play():
        guest = await with_the_game_over(server)
        guest.screen.resize(8, 80)
        guest.process.change_terminal_size(80, 8)
        guest.type("review")
        await guest.sees("Press Enter for more.")
        page = guest.text
        typed(server.host, "again")
        guest.press("q")
        await guest.sees("Press Enter for more. q")
        assert guest.text == page.replace("for more.", "for more. q")
        guest.type("")
        await guest.sees("Waiting for North")
        assert b"North deals another game." in guest.raw

    asyncio.run(play())


def test_a_review_by_keys_stays_open_while_another_game_is_dealt(server):
    async def play():
        guest = await with_the_game_over(server)
        guest.type("keys")
        await guest.sees("[Review]")
        guest.press("r")
        await guest.sees("Mistake 1 of")
        typed(server.host, "again", "d")
        guest.press("s")
        await guest.sees("Press any key")
        guest.press("\x1b")
        await guest.sees("Mistake 1 of")
        guest.press("q")
        await guest.sees("North draws", "Waiting for North", "Ann  10 cards  0 pts")

    asyncio.run(play())


def test_a_guest_who_floods_the_table_and_drops_is_missed_and_can_return(server, monkeypatch):
    async def play():
        guest = await seated(server)
        guest.press("s\r" * 60_000)
        await asyncio.sleep(0.5)
        guest.connection.abort()
        await until(lambda: "Ann has lost the connection" in heard(server.host))
        await seated(server)

    monkeypatch.setattr(guest_terminal, "BYTES_A_SECOND", 4_000_000)  # So that the pipe fills.
    asyncio.run(play())


def test_a_guest_who_stops_reading_holds_nobody_up_and_is_dropped(server, monkeypatch):
    async def play():
        connection = await connect(server.port, server.codes[1])
        await connection.create_process(term_type="xterm", window=1024)
        await until(lambda: "lost the connection" in typed(server.host, "say " + "blah " * 90))

    monkeypatch.setattr(guest_terminal, "MOST_UNREAD_BYTES", 5000)
    asyncio.run(play())


@pytest.mark.parametrize("mode", ["prompt", "keys"])
def test_no_key_opens_an_editor_suspends_the_host_or_breaks_the_table(server, mode, monkeypatch):
    async def play():
        guest = await seated(server)
        guest.type(mode)
        await guest.sees("Waiting for North")
        guest.process.change_terminal_size(60_000, 60_000)
        guest.press("\x1a\x18\x05\x1b!touch x\r\x1bv\x1c")
        noise = random.Random(1).randbytes(1500)
        guest.press(noise.translate(None, b"\x03\x04qQ"))
        await asyncio.sleep(0.5)
        guest.connection.abort()
        guest = await Guest.join(server.port, server.codes[1])
        await guest.sees("You are Ann", "Waiting for North")

    monkeypatch.setenv("EDITOR", "touch x")
    monkeypatch.setenv("VISUAL", "touch x")
    monkeypatch.setattr(os, "kill", pytest.fail)
    asyncio.run(play())
    assert not Path("x").exists() and server.table.failure is None


@pytest.mark.parametrize(
    ("claimed", "used"),
    [((0, 0), (80, 24)), ((60, 20), (60, 20)), ((301, 101), (300, 100))],
)
def test_a_window_is_80_by_24_unless_it_says_and_300_by_100_at_most(
    server, monkeypatch, claimed, used
):
    async def play():
        async with connect(server.port, server.codes[1]) as connection:
            process = await connection.create_process(term_type="xterm", term_size=claimed)
            assert (await process.wait()).exit_status == 0

    sizes = []
    monkeypatch.setattr(
        guest_terminal, "attend", lambda _, console, *__: sizes.append(console.size)
    )
    asyncio.run(play())
    assert sizes == [used]


def test_a_guests_keys_are_read_at_4_kb_a_second(server, monkeypatch):
    async def play():
        guest = await seated(server)
        guest.type("say " + "x" * 123)
        await until(lambda: "Ann says: x" in heard(server.host))

    slept, sleep = [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda time: slept.append(time) or sleep(time))
    asyncio.run(play())
    assert 128 / 4096 in slept


def test_keys_typed_after_quit_are_not_kept(server, monkeypatch):
    async def play():
        guest = await seated(server)
        guest.press("quit\rsay unread")
        await guest.reading

    monkeypatch.setattr(typeahead, "_buffer", kept := defaultdict(list))
    asyncio.run(play())
    assert list(kept.values()) == [[]]
