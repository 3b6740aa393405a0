"""A table of people in different places, with no network and no terminal."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from helpers import POOR_HAND, WINNING_HAND, deal_text, wait_until
from helpers.guests import heard, hosted_table, typed
from helpers.seated import text_of
from rummy_cli import BotError, RummyError
from rummy_cli.coach import advice, answers
from rummy_cli.seating.bot_factory import callable_kind
from rummy_cli.sitting import events
from rummy_cli.sitting.commands import COMMANDS, games
from rummy_cli.sitting.waits import Awaited
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.record import NullRecord
from rummy_cli.transcript.reader import read_file, read_text

NO_WAY_OUT = "2s 3s 4s 5d 7c 7h 7s 8d Jh Qs"


def sit_down(*hands, options=(), **deal):
    """The host, North, has the poor hand and starts. The guest, Ann, can go rummy."""
    state = read_text(deal_text(*(hands or (POOR_HAND, WINNING_HAND)), **deal)).game
    table = hosted_table(state, **dict(options))
    host, guest = table.join(0), table.join(1, "Ann")
    heard(host), heard(guest)
    return table, host, guest


def sit_down_with_bot(factory):
    """The host starts, then comes the bot, East, and then Ann."""
    state = read_text(deal_text("", "", "")).game
    state.players[1] = state.players[1]._replace(kind=callable_kind(factory))
    table = hosted_table(state)
    host, guest = table.join(0), table.join(2, "Ann")
    heard(host), heard(guest)
    return table, host, guest


def let_ann_go_rummy(host, guest):
    typed(host, "d; x 8h"), typed(guest, "d; m; 10h")
    return heard(host)


def events_until(connection, kind):
    """The events up to a wait of this kind. Bots move on threads of their own."""
    told = []
    wait_until(lambda: told.extend(connection.events()) or connection.waiting.kind is kind)
    return told


def tables_in(told):
    return [each.scene for each in told if isinstance(each, events.Shown)]


class Gate:
    """Holds up a function, on whichever thread calls it, until the `with` block ends."""

    def __init__(self, function):
        self._function = function
        self._reached, self._open = threading.Event(), threading.Event()

    def __call__(self, *args):
        self._reached.set()
        assert self._open.wait(30)
        return self._function(*args)

    def __enter__(self):
        assert self._reached.wait(30)

    def __exit__(self, *_):
        self._open.set()


def test_the_game_begins_when_everybody_is_there():
    table = hosted_table(read_text(deal_text("", "", "")).game)
    table.invitation = ["the codes"]
    host, ann = table.join(0), table.join(1, "Ann")
    assert heard(host) == "You are North, in seat 1.\nthe codes\nAnn has arrived."
    assert typed(host, "keys") == "the codes"
    greeting = heard(ann)
    assert greeting.startswith("You are Ann, in seat 2.\nEach turn") and "codes" not in greeting
    assert ann.waiting.cues[0] == "Waiting for South to join"
    assert "when everybody is here" in typed(ann, "d")
    assert typed(ann, "say Hi; all # of you") == "Ann says: Hi; all # of you" == heard(host)
    table.join(2, "Bo")
    (scene,) = tables_in(ann.events())
    assert scene.names == ["North", "Ann", "Bo"] and scene.view.seat == 2
    assert ann.waiting.cues[0] == "Waiting for North" and typed(host, "codes").endswith("codes")


def test_a_refused_name_takes_no_seat_and_a_stand_in_lets_the_game_begin():
    table = hosted_table(read_text(deal_text("", "")).game)
    host = table.join(0)
    with pytest.raises(RummyError, match="already called north"):
        table.join(1, "north")
    assert "arrived" not in heard(host) and host.waiting.kind is Awaited.GUESTS
    assert typed(host, "standin 2") == "A bot (normal) plays for East until they are back."
    assert host.waiting.kind is Awaited.MOVE
    assert heard(table.join(1, "Ann")).startswith("You are East, in seat 2.")


def test_talk_stays_text_and_a_line_has_a_limit():
    _, host, guest = sit_down()
    typed(guest, "say \x1b[2J\x07\ue0007s\u202e\nhi    there")
    assert heard(host) == "Ann says: ?[2J??7s??hi there"
    assert typed(guest, "say " + "a" * 496) == heard(host) == "Ann says: " + "a" * 496
    assert "500 characters at most" in typed(guest, "say " + "a" * 497) and heard(host) == ""
    assert guest.waiting.kind is Awaited.OTHERS


def test_each_person_is_told_only_their_own_cards():
    _, host, guest = sit_down()
    assert typed(guest, "d") == "it is North's turn now"
    assert (typed(host, "d"), heard(guest)) == ("North: draw 8h", "North: draw")
    guest.send("sort rank; hand")
    told = list(guest.events())
    assert text_of(told) == "Your hand: 2s 3s 4s 5s 7c 7h 7s Qd Qh Qs"
    assert [scene.view.seat for scene in tables_in(told)] == [2] and not list(host.events())
    typed(host, "x 8h"), heard(guest)
    assert typed(guest, "d") == "Ann: draw 10h" and heard(host) == "Ann: draw"


def test_the_bell_rings_once_for_the_next_person():
    _, host, guest = sit_down()
    typed(host, "d; x Kd")
    assert [type(each).__name__ for each in guest.events()] == [
        *("Moved", "Moved", "Shown", "YourTurn")
    ]
    assert guest.waiting.kind is Awaited.MOVE
    guest.send("d")
    assert events.YourTurn not in map(type, guest.events())


@pytest.mark.parametrize("hints", [False, True])
def test_a_guest_has_only_the_listed_commands(hints):
    _, host, guest = sit_down(options={"hints": hints})
    typed(host, "d; x Kd"), heard(guest)
    answers = {each.name: typed(guest, each.name) for each in COMMANDS[5:-1]}
    barred = {"takeback", "practice", "rival", "resign", "new", *["hint", "odds"] * (not hints)}
    barred |= {"games", "resume", "daily", "learn", "stats", "settings"}
    hosts = {"standin", "codes", "save"}
    assert {name for name in answers if "at this table" in answers[name]} == barred
    assert {name for name in answers if "only the host can" in answers[name]} == hosts
    for line in ("sort; save g.rummy", "please save g.rummy", "s\nsave g.rummy", "ｓave g.rummy"):
        assert typed(guest, line).startswith("only the host can use save")
    assert answers["review"] == "review is for when a game is over"
    assert list(Path().iterdir()) == []
    listed = {line.split()[0] for line in answers["help"].splitlines()}
    assert "say" in listed and not listed & (barred | hosts)
    assert ("hint cannot be used" in typed(host, "hint")) != hints
    assert ("hold up the whole table" in typed(guest, "hint deep")) == hints
    assert typed(guest, "sort; quit; d") == "The same code brings you back." and guest.is_over
    assert "Ann has left" in heard(host) and not host.is_over


def test_each_reads_the_score_sheet_in_their_own_time():
    _, host, guest = sit_down(rules="target=500")
    let_ann_go_rummy(host, guest)
    assert guest.waiting.kind is host.waiting.kind is Awaited.NEXT_DEAL
    assert typed(guest, "say gg") == "Ann says: gg" == heard(host)
    assert guest.waiting.kind is host.waiting.kind is Awaited.NEXT_DEAL
    typed(guest, "", "d")
    assert guest.waiting.kind is Awaited.MOVE and heard(host) == ""
    assert typed(host, "") == "Ann: draw" and host.waiting.cues[0] == "Waiting for Ann"


@pytest.mark.parametrize("how", ["drops", "quits"])
def test_a_guest_who_goes_at_a_score_sheet_comes_back_to_the_next_deal(how):
    table, host, guest = sit_down(rules="target=500")
    let_ann_go_rummy(host, guest)
    table.drop(guest) if how == "drops" else typed(guest, "quit")
    assert "The table waits" in heard(host) and host.waiting.kind is Awaited.NEXT_DEAL
    typed(host, "")
    assert host.waiting.cues[0] == "Waiting for Ann (away)"
    guest = table.join(1, "Ann")
    assert tables_in(guest.events())[-1].view.round_number == 2
    assert typed(guest, "d").startswith("Ann: draw") and heard(host) == "Ann is back.\nAnn: draw"


def test_the_host_can_seat_a_stand_in_while_both_are_at_a_score_sheet():
    _, host, guest = sit_down(rules="target=500")
    let_ann_go_rummy(host, guest)
    assert typed(host, "standin 2") == "A bot (normal) plays for Ann until they type again."
    assert host.waiting.kind is Awaited.NEXT_DEAL
    wait_until(lambda: "Ann: discard" in heard(guest))  # The bot has a thread of its own.
    said = typed(host, "")
    assert re.fullmatch(r"Ann: (draw|take).*; discard \w+", said)
    assert host.waiting.kind is Awaited.MOVE
    assert heard(guest) == "" and guest.waiting.cues[0] == "Waiting for North"


def test_after_a_game_each_can_review_and_anybody_can_deal_again(home):
    with closing(Autosave(NullRecord())) as autosave:
        _, host, guest = sit_down(options={"autosave": autosave})
        assert let_ann_go_rummy(host, guest).endswith("in 1 round. North: 0, Ann: 128.")
        guest.send("review")
        (reviewed,) = guest.events()
        assert [each.decision.seat for each in reviewed.review.findings] == [1, 1]
        assert reviewed.transcript.game.seed is None
        assert "cannot be used" in typed(guest, "new hard") and heard(host) == ""
        assert "again: a rematch" in typed(guest, "sort")
        assert typed(guest, "") == "" and guest.waiting.kind is Awaited.NEXT_GAME
        typed(guest, "again")
        assert heard(host) == "Ann deals another game." and host.waiting.kind is Awaited.MOVE
    (second,) = (read_file(path).game for path in home.glob("games/*"))
    assert second.names() == ["North", "Ann"] and second.seed > 10**9
    assert second.tags["hosted"] == "yes"


def test_a_review_is_of_the_finished_game_though_another_is_dealt_meanwhile(monkeypatch):
    _, host, guest = sit_down()
    let_ann_go_rummy(host, guest)
    monkeypatch.setattr(games, "own_review", gate := Gate(games.own_review))
    with ThreadPoolExecutor() as pool:
        guest.send("review; score")
        told = pool.submit(list, guest.events())
        with gate:
            host.send("again")
            assert len(tables_in(host.events())) == 1 and typed(host, "d").startswith("North: draw")
    (reviewed,) = [each for each in told.result() if isinstance(each, events.Reviewed)]
    assert reviewed.transcript.game.winner == 1 and len(reviewed.review.findings) == 2
    assert text_of(told.result()).endswith("North: 0, Ann: 0.")
    assert guest.waiting.cues[0] == "Waiting for North"


@pytest.mark.parametrize(
    ("module", "function", "line", "strictness", "answer"),
    [
        (answers, "answer", "hint", None, "Best"),
        (advice, "objection", "d", "usual", "North: draw 8h"),
    ],
)
def test_the_others_can_talk_while_the_coach_thinks(
    module, function, line, strictness, answer, monkeypatch
):
    _, host, guest = sit_down(options={"hints": True, "strictness": strictness})
    monkeypatch.setattr(module, function, gate := Gate(getattr(module, function)))
    with ThreadPoolExecutor() as pool:
        said = pool.submit(typed, host, line)
        with gate:
            assert typed(guest, "say hurry") == "Ann says: hurry"
    assert said.result().startswith("Ann says: hurry\n") and answer in said.result()


def test_everybody_can_talk_and_leave_while_a_bot_thinks():
    class Slow:
        choose = gate = Gate(lambda view: view.legal_moves()[0])

    table, host, guest = sit_down_with_bot(lambda rng: Slow())
    typed(host, "d; x 8h")
    with Slow.gate:
        heard(guest)
        assert host.waiting.cues[0] == guest.waiting.cues[0] == "East is thinking"
        assert (host.waiting.kind, guest.waiting.kind) == (Awaited.BOT, Awaited.OTHERS)
        assert typed(guest, "say slow") == "Ann says: slow" == heard(host)
        assert typed(guest, "d") == "it is East's turn now"
        assert typed(host, "quit", "y").endswith("The table is closed.") and host.is_over
        assert heard(guest) == "The table is closed."
    assert table.failure is None


def test_a_guest_comes_back_in_mid_turn_and_a_second_connection_takes_over():
    table, host, guest = sit_down()
    typed(host, "d; x Kd"), typed(guest, "d; m 7c 7h 7s"), heard(host)
    table.drop(guest)
    assert "Ann has lost the connection. The table waits" in heard(host)
    assert host.waiting.cues[0] == "Waiting for Ann (away)"
    back = table.join(1, "Somebody else")
    (scene,) = tables_in(back.events())
    assert len(scene.hand) == 8 and heard(host) == "Ann is back."
    third = table.join(1, "Ann")
    assert heard(back) == "Another connection has taken this seat." and back.is_over
    typed(back, "undo"), table.drop(back), heard(third)
    assert typed(third, "undo") == "Taken back: meld 7c 7h 7s."


@pytest.mark.parametrize("strictness", [None, "usual"])
@pytest.mark.parametrize("is_connected", [False, True])
def test_a_stand_in_plays_until_the_guest_is_back_though_a_question_was_open(
    is_connected, strictness
):
    def host_plays(line):
        typed(host, line)
        while host.waiting.kind is Awaited.YES_OR_NO:
            typed(host, "y")

    options = {"strictness": strictness}
    table, host, guest = sit_down(POOR_HAND, NO_WAY_OUT, stock="Ks 2h 10c 4h 6c", options=options)
    host_plays("d"), host_plays("x Ks"), typed(guest, "d; 7s; sort")
    assert guest.waiting.kind is Awaited.YES_OR_NO
    if not is_connected:
        table.drop(guest)
    assert "'evil.py:bot' is no level" in typed(host, "standin 2 evil.py:Bot")
    assert typed(host, "standin 1") == "write standin SEAT [LEVEL], for seat 2"
    host.send("standin 2")
    told = events_until(host, Awaited.MOVE)
    assert "Ann: meld 2s 3s 4s\nAnn: meld 7c 7h 7s\nAnn: discard" in text_of(told)
    assert {each.by_bot for each in told if isinstance(each, events.Moved)} == {True}
    if is_connected:
        assert typed(guest, "y").endswith("Ann is back.\nnothing was asked: type a move, or help")
    else:
        guest = table.join(1, "Ann")
    assert heard(host) == "Ann is back."
    host_plays("d"), host_plays("x Kd"), heard(guest)
    assert guest.waiting.kind is Awaited.MOVE and "d: draw" in guest.waiting.cues[0]


def test_a_stand_in_stays_when_its_guest_types_only_to_leave():
    _, host, guest = sit_down()
    typed(host, "standin 2"), typed(guest, "quit")
    assert heard(host) == "Ann has left."
    host.send("d; x 8h")
    assert "Ann wins" in text_of(events_until(host, Awaited.NEXT_GAME))


@pytest.mark.parametrize("leaving", ["quit", "save and quit"])
def test_only_the_host_hears_of_files_and_is_asked_before_closing_the_table(leaving):
    with closing(Autosave(NullRecord())) as autosave:
        autosave.add(Path("g.rummy"))
        table, host, guest = sit_down(options={"autosave": autosave})
        Path("g.rummy").unlink()
        assert "g.rummy was moved" in typed(host, "d") and heard(guest) == "North: draw"
        assert typed(host, leaving, "").endswith("The table stays open.")
        assert not list(guest.events())
        last_words = typed(host, leaving, "quit").splitlines()[-2:]
    assert last_words == ["Saved. To continue: rummy host --resume", "The table is closed."]
    assert heard(guest) == "The table is closed." and host.is_over and guest.is_over
    with pytest.raises(RummyError, match="closed"):
        table.join(1, "Ann")


def test_a_host_with_no_guest_left_is_not_asked_even_at_a_score_sheet():
    _, host, guest = sit_down(rules="target=500")
    let_ann_go_rummy(host, guest), typed(guest, "quit")
    assert typed(host, "quit").endswith("This game was not saved.\nThe table is closed.")


def test_a_bots_failure_closes_the_table_and_is_kept_for_the_host():
    table, host, guest = sit_down_with_bot(lambda rng: "secret")
    typed(host, "d; x 8h")
    wait_until(lambda: table.failure)
    table.close()  # It returns once the bot's thread has let go of the table.
    assert isinstance(table.failure, BotError) and "secret" not in heard(guest) and guest.is_over


def test_the_host_alone_is_told_how_to_seat_a_bot_for_a_guest_who_has_gone():
    table = hosted_table(read_text(deal_text("", "", "")).game)
    host, ann, bo = table.join(0), table.join(1, "Ann"), table.join(2, "Bo")
    heard(host), heard(ann)
    table.drop(bo)
    news = "Bo has lost the connection. The table waits for them."
    assert heard(host) == f"{news}\nTheir code still works. For a bot meanwhile: standin 3"
    assert heard(ann) == news


def test_no_table_is_drawn_between_the_commands_of_one_line():
    _, host, _ = sit_down(WINNING_HAND, POOR_HAND)
    host.send("d; m 777; m qqq")
    assert [len(scene.hand) for scene in tables_in(host.events())] == [5]
