"""A table of people in different places, with no network and no terminal."""

from contextlib import closing
from pathlib import Path

import pytest

from helpers import POOR_HAND, WINNING_HAND, deal_text
from helpers.guests import hosted_table
from helpers.seated import text_of
from rummy_cli import BotError, RummyError
from rummy_cli.seating.bot_factory import callable_kind
from rummy_cli.sitting import events
from rummy_cli.sitting import room as room_module
from rummy_cli.sitting.commands import COMMANDS
from rummy_cli.sitting.hosted_games import own_review
from rummy_cli.sitting.policy import Tutor
from rummy_cli.sitting.waits import Awaited
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.record import NullRecord
from rummy_cli.transcript.reader import read_file, read_text
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.prompt.completion import completions
from rummy_cli.ui.prompt.printer import Printer
from rummy_cli.ui.reports.review import review_report
from rummy_cli.ui.screen.layout import draw_pause, draw_play


def table(*hands, room_options=(), **deal):
    """The host, North, has the poor hand and starts. The guest, Ann, can go rummy."""
    state = read_text(deal_text(*(hands or (POOR_HAND, WINNING_HAND)), **deal)).game
    room = hosted_table(state, **dict(room_options))
    host, guest = room.join(0, ""), room.join(1, "Ann")
    heard(host), heard(guest)
    return room, host, guest


def heard(link):
    return text_of(link.events())


def typed(link, *lines):
    return "\n".join(text_of(link.send(link.seat, line)) for line in lines)


def test_the_game_begins_when_everybody_is_there():
    room = hosted_table(read_text(deal_text("", "", "")).game)
    room.invitation = ["the codes"]
    host, ann = room.join(0, ""), room.join(1, "Ann")
    assert heard(host).splitlines()[::2] == ["the codes", "Ann has arrived."]
    assert "the codes" not in heard(ann) and ann.waiting.cues[0] == "Waiting for South to join"
    assert "when everybody is here" in typed(ann, "d")
    assert typed(ann, "say Hi; all # of you") == "Ann says: Hi; all # of you" == heard(host)
    room.join(2, "Bo")
    (shown,) = [each for each in ann.events() if isinstance(each, events.Shown)]
    assert shown.scene.names == ["North", "Ann", "Bo"] and shown.scene.view.seat == 2
    assert ann.waiting.cues[0] == "Waiting for North" and typed(host, "codes").endswith("codes")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((name, "already called") for name in ("North", "NORTH", "Ｎorth", " north")),
        *((name, "your own name") for name in ("you", "", "A" * 21, "\x1b[2J", "a\u202eb", "x#(")),
    ],
)
def test_a_name_is_text_and_belongs_to_one_person(name, cause):
    with pytest.raises(RummyError, match=cause):
        hosted_table(read_text(deal_text("", "")).game).join(1, name)


def test_talk_stays_text_and_a_line_has_a_limit():
    _, host, guest = table()
    typed(guest, "say \x1b[2J\x07\ue0007s\u202e\nhi")
    assert heard(host) == "Ann says: ?[2J??7s??hi"
    assert "500 characters at most" in typed(guest, "say " + "a" * 500) and heard(host) == ""


def test_moves_reach_everybody_and_the_bell_rings_for_the_next():
    _, host, guest = table()
    assert typed(guest, "d") == "it is North's turn now"
    assert typed(guest, "sort rank; hand").startswith("Your hand: 2s 3s 4s 5s 7c 7h 7s")
    assert heard(host) == "" and typed(host, "d; x Kd") == "North: draw 8h\nNorth: discard Kd"
    kinds = [type(each).__name__ for each in guest.events() if not isinstance(each, events.Said)]
    assert kinds == ["Moved", "Moved", "Shown", "YourTurn"] and guest.waiting.kind is Awaited.MOVE
    assert [type(each) for each in guest.send(1, "d")].count(events.YourTurn) == 0


@pytest.mark.parametrize("hints", [False, True])
def test_a_guest_has_only_the_listed_commands(hints):
    _, host, guest = table(room_options={"hints": hints})
    typed(host, "d; x Kd")
    heard(guest)
    barred = ["takeback", *["hint", "odds"] * (not hints), "save", "new"]
    refused = [each.name for each in COMMANDS[5:-1] if "this table" in typed(guest, each.name)]
    assert refused == barred
    for line in ("sort; save g.rummy", "please save g.rummy", "s\nsave g.rummy", "ｓave g.rummy"):
        assert typed(guest, line) == "save cannot be used at this table"
    assert typed(guest, "sort; quit") == "quit cannot be used inside a line"
    assert typed(guest, "codes", "standin 2").count("only the host can use") == 2
    assert typed(guest, "review") == "review is for when a game is over"
    assert list(Path().iterdir()) == []
    help_text = typed(guest, "help")
    assert not any(word in help_text for word in (*barred, "standin")) and "say TEXT" in help_text
    assert ("hint cannot be used" in typed(host, "hint")) != hints


def test_each_reads_the_score_sheet_in_their_own_time():
    _, host, guest = table(rules="target=500")
    typed(host, "d; x 8h")
    heard(guest), typed(guest, "d; m; 10h"), heard(host)
    assert guest.waiting.kind is host.waiting.kind is Awaited.NEXT_DEAL
    assert typed(guest, "say gg") == "Ann says: gg" == heard(host)
    assert guest.waiting.kind is host.waiting.kind is Awaited.NEXT_DEAL
    typed(guest, "", "d")
    assert guest.waiting.kind is Awaited.MOVE and heard(host) == ""
    assert typed(host, "") == "Ann: draw" and host.waiting.cues[0] == "Waiting for Ann"


def test_after_a_game_each_can_review_and_anybody_can_deal_again(home):
    with closing(Autosave(NullRecord())) as autosave:
        _, host, guest = table(room_options={"autosave": autosave})
        typed(host, "d; x 8h")
        heard(guest), typed(guest, "d; m; 10h")
        assert heard(host).endswith("Ann wins the game in 1 round. North: 0, Ann: 128.")
        _, reviewed, _ = guest.send(1, "review")
        played = [(each.decision.seat, each.loss) for each in reviewed.review.findings]
        assert [seat for seat, _ in played] == [1, 1] and reviewed.game.seed is None
        assert "again deals" in typed(guest, "new hard") and heard(host) == ""
        assert typed(guest, "") == "" and guest.waiting.kind is Awaited.NEXT_GAME
        typed(guest, "again")
        assert heard(host) == "Ann deals another game." and host.waiting.kind is Awaited.MOVE
    (second,) = (read_file(path).game for path in home.glob("games/*"))
    assert second.names() == ["North", "Ann"] and second.seed > 10**9


def test_a_review_is_of_the_finished_game_though_another_is_dealt_meanwhile(monkeypatch):
    def after_a_deal(*args):
        typed(host, "again")
        return own_review(*args)

    _, host, guest = table()
    typed(host, "d; x 8h")
    heard(guest), typed(guest, "d; m; 10h"), heard(host)
    monkeypatch.setattr(room_module, "own_review", after_a_deal)
    (reviewed,) = [each for each in guest.send(1, "review") if isinstance(each, events.Reviewed)]
    assert reviewed.game.winner == 1 and len(reviewed.review.findings) == 2


def test_a_guest_comes_back_in_mid_turn_and_a_second_connection_takes_over():
    room, host, guest = table()
    typed(host, "d; x Kd")
    heard(guest), typed(guest, "d; m 7c 7h 7s"), heard(host)
    room.drop(guest)
    assert "Ann has lost the connection. The table waits" in heard(host)
    assert host.waiting.cues[0] == "Waiting for Ann (away)"
    back = room.join(1, "Somebody else")
    (shown,) = [each for each in back.events() if isinstance(each, events.Shown)]
    assert len(shown.scene.hand) == 8 and heard(host) == "Ann is back."
    third = room.join(1, "Ann")
    assert heard(back) == "Another connection has taken this seat." and back.is_over
    typed(back, "undo"), room.drop(back), heard(third)
    assert typed(third, "undo") == "Taken back: meld 7c 7h 7s."


@pytest.mark.parametrize("options", [{}, {"policy": Tutor}])
def test_a_stand_in_plays_until_the_guest_is_back(options):
    hands = (POOR_HAND, "2s 3s 4s 5d 7c 7h 7s 8d Jh Qs")
    room, host, guest = table(*hands, stock="Ks 2h 10c 4h 6c", room_options=options)
    assert "nobody needs a stand-in" in typed(host, "standin 2")
    typed(host, "d; x Ks", *["y"] * (host.waiting.kind is Awaited.YES_OR_NO))
    heard(guest), typed(guest, "d; 7s")
    assert guest.waiting.kind is Awaited.YES_OR_NO
    room.drop(guest), heard(host)
    assert "'evil.py:bot' is no level" in typed(host, "standin 2 evil.py:Bot")
    shown = list(host.send(0, "standin 2"))
    assert "Ann: meld 2s 3s 4s\nAnn: meld 7c 7h 7s\nAnn: discard" in text_of(shown)
    assert {each.by_bot for each in shown if isinstance(each, events.Moved)} == {True}
    guest = room.join(1, "Ann")
    typed(host, "d; x Kd", "y"), heard(guest)
    assert guest.waiting.kind is Awaited.MOVE and "d: draw" in guest.waiting.cues[0]


def test_only_the_host_hears_of_the_hosts_files_and_quit_closes_the_table():
    with closing(Autosave(NullRecord())) as autosave:
        autosave.add(Path("g.rummy"))
        room, host, guest = table(room_options={"autosave": autosave})
        Path("g.rummy").unlink()
        assert "g.rummy was moved" in typed(host, "d") and heard(guest) == "North: draw"
        typed(guest, "quit")
        assert guest.is_over and "Ann has left" in heard(host)
        guest = room.join(1, "Ann")
        assert typed(host, "quit", "hand", "quit").count("quit once more") == 2
        typed(host, "quit")
    assert heard(guest).endswith("The table is closed.") and host.is_over and guest.is_over
    with pytest.raises(RummyError, match="closed"):
        room.join(1, "Ann")


def test_a_bots_failure_closes_the_table_and_is_kept_for_the_host():
    state = read_text(deal_text("", "", "")).game
    state.players[1] = state.players[1]._replace(kind=callable_kind(lambda rng: "secret"))
    room = hosted_table(state)
    host, guest = room.join(0, ""), room.join(2, "Ann")
    heard(host), typed(host, "d; x 8h", "y")
    assert isinstance(room.failure, BotError) and "secret" not in heard(guest) and guest.is_over


def all_that_is_shown(link, capsys):
    """Every rendering that either front end makes of the link's events."""
    console, shown = Console(), []
    printer = Printer(console)
    for event in link.events():
        printer.show(event)
        if isinstance(event, events.Moved | events.Shown):
            shown += [draw_play(event.scene, [], [], [], console, 79, 24)]
            shown += [draw_play(event.scene, [], [], [], console, 119, 40)]
            shown += [completions(event.scene, start) for start in ("", "x ", "move ", "m ")]
        if isinstance(event, events.RoundEnded):
            shown += [draw_pause(event.scene, event, [], console, 119, 40)]
        if isinstance(event, events.Reviewed):
            shown += [review_report(event.game, event.review, 79, True)]
    return [capsys.readouterr().out, shown, link.waiting]


@pytest.mark.parametrize(
    ("hands", "stocks", "hosts_lines"),
    [
        # The host holds other cards, and is asked a question in only one of the games.
        ((POOR_HAND, "Kd Kh Ks 2c 4d 6d 8c 10c Jh 3h"), ("8h 10h 2h", "9s 10h 6c"), ["Kd", "y"]),
        # The host ends with the same cards, but drew another of them.
        ((POOR_HAND, POOR_HAND.replace("Ac", "8h")), ("8h 10h 2h", "Ac 10h 6c"), ["x Kd"]),
    ],
)
def test_nothing_shown_to_a_guest_depends_on_a_hidden_card_or_the_seed(
    hands, stocks, hosts_lines, capsys
):
    records = []
    for seed, (hand, stock) in enumerate(zip(hands, stocks, strict=True)):
        options = {"seed": seed, "hints": True}
        room, host, _ = table(hand, WINNING_HAND, stock=stock, room_options=options)
        guest, record = room.join(1, "Ann"), []
        lines = [(host, line) for line in ("d", "sort suit", "hint", *hosts_lines)]
        lines += [(guest, line) for line in ("odds", "hint all", "d", "hint", "x 2c", "pile")]
        lines += [(guest, line) for line in ("m; 10h", "review") if len(hosts_lines) == 1]
        for link, line in lines:
            link.send(link.seat, line)
            if line != "Kd":  # Only the moment of the discard may differ.
                record.append(all_that_is_shown(guest, capsys))
        records.append(record)
    assert records[0] == records[1] and "North draws." in records[0][0][0]
