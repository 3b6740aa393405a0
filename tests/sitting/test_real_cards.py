"""One player's notes of a real game: their file, and `rummy coach`, which writes it."""

import re
from functools import partial
from itertools import islice
from pathlib import Path

import pytest

from helpers import CASES, WINNING_HAND, deal_text, facts, random_positions, rummy, rummy_json
from helpers.seated import Seated
from rummy_cli import SetupError, TranscriptError, advise, load_transcript, parse_transcript
from rummy_cli.engine.bitset import card_name, card_names
from rummy_cli.engine.game import GameState
from rummy_cli.engine.players import HUMAN
from rummy_cli.engine.rules import Rules
from rummy_cli.seating.game_setup import name_players
from rummy_cli.sitting.real_cards import follow_real_cards
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.record import NullRecord
from rummy_cli.transcript.reader import read_file, read_text
from rummy_cli.transcript.writer import game_text

NOTES = (CASES / "notes/own-hand.rummy").read_text()
DEAL = "5h 6h 7h 4s 4c 4d Ks Qd 9c 9d\nKc\n"
ROUND = f"""{DEAL}d 2c; x ks
t; m js qs ks; 10h
d 8h; qd
d; x 9s
t; m; 2c
"""


def as_notes(game, seat):
    """The transcript of a game, as the player in `seat` would have noted it."""
    others = f"[^{seat}\\D]"
    text = re.sub(rf"^(hand {others}): .*", r"\1: ?", game_text(game), flags=re.MULTILINE)
    text = re.sub(rf"^({others}: draw) \w+", r"\1", text, flags=re.MULTILINE)
    text = re.sub(r"^stock: .*\n", "", text, flags=re.MULTILINE)
    rounds = iter(game.rounds)

    def with_hands_left(found):
        hands = enumerate(next(rounds).hands(), 1)
        lines = [f"left {n}: {card_names(hand)}\n" for n, hand in hands if hand and n != seat]
        return "".join(lines) + found[0]

    return re.sub("^result:", with_hands_left, text, flags=re.MULTILINE)


def coach(script, *args):
    return rummy("coach", *(args or ("--save", "g.rummy")), input=script)


def turns_in(text):
    return [line for line in text.splitlines() if re.match(r"\d:|left|result", line)]


@pytest.mark.parametrize("name", ["own-hand", "own-hand-points-only"])
def test_worked_notes_replay_and_are_analysed_for_the_known_seat(name):
    path = CASES / f"notes/{name}.rummy"
    game = load_transcript(path)
    assert game.rounds == ((1, 70, "rummy"),) and game.transcript().startswith("format: rummy 2")
    assert turns_in(game.transcript())[:-2] == turns_in(NOTES)[:-2]
    assert parse_transcript(game.transcript()).transcript() == game.transcript()
    assert {view.seat for view, _ in game.decisions()} == {1}
    assert "East: unknown" in rummy("replay", path).stdout
    assert [each["decisions"] for each in rummy_json("analyze", path)["players"]] == [6, 0]
    assert rummy("analyze", path).stdout.startswith("North made")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("unknown-hand-shows-my-card", "player 2 cannot hold 9c: player 1 does"),
        ("left-omits-a-known-card", "known to hold Ks too"),
        ("left-has-too-few-cards", "7 cards left, not 3"),
    ],
)
def test_illegal_notes_are_refused_at_their_last_line(name, cause):
    path = CASES / f"notes/{name}.rummy"
    with pytest.raises(TranscriptError, match=f":{len(path.read_text().splitlines())}: .*{cause}"):
        load_transcript(path)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("draw; discard 9s", "draw; discard Kc", "cannot hold Kc: already in the pile"),
        ("draw; discard 9s", "draw; discard Js", "already on the table"),
        ("draw; discard 9s", "draw; meld A-9s", "cannot hold 4s"),
        ("draw; discard 9s", "draw; meld Ac Ad Ah; meld 3c 3d 3h; meld Jc Jd Jh", "only 2 cards"),
        ("draw 8h", "draw 10h", "10h is not in the stock"),
        ("draw 8h", "draw", "name the card drawn"),
        ("left 2: Ac Ad 3h 3s 7c Jd Jh", "left 2: 3", "between 10 and 70 points"),
        ("left 2: Ac Ad 3h 3s 7c Jd Jh", "left 1: 3", "already known"),
        ("left 2: Ac Ad 3h 3s 7c Jd Jh", "left 7: 3", "no player 7"),
        ("left 2: Ac Ad 3h 3s 7c Jd Jh\n", "", "add `left 2:`"),
        ("1: take 9s", "left 2: 20\n1: take 9s", "the round is not over"),
        ("5h 6h 7h 4s 4c 4d Ks Qd 9c 9d", "?", "every hand is unknown"),
    ],
)
def test_notes_are_checked_against_all_that_is_known(old, new, cause):
    with pytest.raises(TranscriptError, match=cause):
        parse_transcript(NOTES.replace(old, new, 1))


def test_without_the_hands_left_the_round_is_unfinished_and_no_hand_is_invented():
    game = parse_transcript(NOTES.partition("left 2")[0])
    assert (game.rounds, game.totals) == ((), (0, 0))
    with pytest.raises(SetupError, match="unknown"):
        game.view(2)


@pytest.mark.parametrize("seed", range(14))
def test_notes_of_any_game_give_its_totals_its_views_and_so_its_advice(seed):
    *_, loop = random_positions(seed)
    seat = 1 + seed % len(loop.game.players)
    full, notes = (
        parse_transcript(game_text(loop.game)),
        parse_transcript(as_notes(loop.game, seat)),
    )
    assert (notes.totals, notes.winner) == (full.totals, full.winner)
    own = (each for each in full.decisions() if each[0].seat == seat)
    pairs = list(zip(own, notes.decisions(), strict=True))
    assert all(facts(true[0]) == facts(noted[0]) and true[1] == noted[1] for true, noted in pairs)
    assert all(advise(true[0]) == advise(noted[0]) for true, noted in islice(pairs, 1, 10, 5))


def test_after_a_reshuffle_an_unknown_hand_cannot_show_a_card_that_it_has_not_drawn():
    game = read_file(CASES / "legal/reshuffle-keeps-top-discard.rummy").game
    restock = game.rounds[0].table.restocks[0]
    game.cut(0, restock.move_number)
    mover = game.rounds[0].table.turn + 1
    turn = f"{mover}: take; discard {card_name(restock.cards[0])}"
    with pytest.raises(TranscriptError, match="given what was restocked"):
        parse_transcript(as_notes(game, mover % 6 + 1) + turn)


def test_the_coach_follows_a_round_keeps_the_score_and_saves_the_notes(home):
    done = coach(ROUND.replace("d 8h", "hint; d 8h") + "Ac Ad 3h 3s 7c Jd Jh\n")
    assert (done.returncode, done.stderr) == (0, "") and not home.exists()
    for text in ("Type your 10 cards", "Type the upcard", "Player 2 takes Ks.", "Best: draw"):
        assert text in done.stdout
    assert "Type the cards that Player 2 has left" in done.stdout and "is 70." in done.stdout
    assert turns_in(Path("g.rummy").read_text())[:4] == turns_in(NOTES)[:4]
    assert rummy_json("replay", "g.rummy")["totals"] == [70, 0]


@pytest.mark.parametrize(
    "script",
    [
        "2h 6h 7h 4s 4c 4d Ks Qd 9c 9d\nundo\n" + ROUND + "35",
        DEAL.replace("Kc", "Kh") + "undo\n" + ROUND.partition("\n")[2] + "35",
        ROUND.replace("d 2c", "d 3c; undo; d 2c").replace("x 9s", "x 8s; u; x 9s") + "35",
        ROUND + "53\nundo\nundo\n2c\n35",
        ROUND + "35\n" + DEAL + "undo; undo; undo\n35",
    ],
)
def test_any_mistyped_entry_can_be_taken_back(script):
    assert coach(script, "--save", "g.rummy", "--target", 500).returncode == 0
    coach(ROUND + "35", "--save", "clean.rummy", "--target", 500)
    assert Path("g.rummy").read_text() == Path("clean.rummy").read_text()


def test_it_resumes_at_any_entry():
    lines = (ROUND + "35\ndealer 2\n" + DEAL + "d 2c").splitlines()
    coach("\n".join(lines), "--save", "straight.rummy")
    coach("\n".join(lines[:3]))
    for part in (lines[3:7], lines[7:8], lines[8:]):
        assert coach("\n".join(part), "--resume", "g.rummy").returncode == 0
    assert Path("g.rummy").read_text() == Path("straight.rummy").read_text()
    assert rummy_json("hint", "g.rummy")["seat"] == 1


def test_typed_notes_are_added_to_and_never_cut():
    Path("g.rummy").write_text(typed := NOTES.partition("left 2")[0])
    assert "typed into the file" in coach("undo", "--resume", "g.rummy").stderr
    assert coach("36; undo; 35", "--resume", "g.rummy").returncode == 0
    assert Path("g.rummy").read_text() == typed + "left 2: 35\nresult: 1 wins 70 (rummy)\n"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("5h 6h 7h", "a hand is 10 cards, not 3"),
        ("d 9h", "the deal comes first"),
        ("hint", "nothing is dealt yet"),
        ("dealer 3", "1 (You) and 2 (Player 2)"),
        (DEAL.replace("Kc", "Ks"), "Ks is in your hand"),
        (DEAL + "d", "name the card that you drew"),
        (DEAL + "d 9c", "9c is not in the stock"),
        (DEAL + "d 2c; ks; hint", "a hint is for your own turn. Player 2's turn"),
        (DEAL + "d 2c; ks; d 9h", "it is Player 2's turn: for their draw, type d alone"),
        (DEAL + "d 2c; ks; undo 3", "undo takes nothing after it"),
        (DEAL + "d 2c; ks; d; 9c", "player 1 does"),
    ],
)
def test_a_wrong_entry_is_refused_with_its_cause(script, cause):
    done = coach(script)
    assert done.returncode == 1 and cause in done.stderr


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("play --resume g.rummy", "rummy coach --resume"),
        ("play normal --from g.rummy", "hands that nobody saw"),
        ("simulate easy easy --from g.rummy", "hands that nobody saw"),
    ],
)
def test_notes_cannot_be_dealt_or_played_by_bots(args, cause):
    Path("g.rummy").write_text(NOTES)
    done = rummy(*args.split())
    assert done.returncode and cause in done.stderr and Path("g.rummy").read_text() == NOTES


def real_cards(target):
    state = GameState(name_players([HUMAN] * 2, ["You"]), Rules(target=target))
    return state, Seated(partial(follow_real_cards, state, Autosave(NullRecord()), ()))


def test_a_mistyped_score_that_ends_the_game_can_be_taken_back():
    state, table = real_cards(50)
    said = table.type("5h 6h 7h 4s 4c 4d 9h Qd 9c 9d; Kc; d 8h; m; x qd; 53")
    assert "You win the game" in said and "undo the last entry" in table.waiting.question
    assert table.type("undo").startswith("Taken back: what Player 2 had left.")
    assert table.type("20") == "Type your 10 cards. Dealer: You (or type dealer N)."
    assert state.totals == (40, 0)


def test_each_entry_is_asked_for_in_its_turn():
    _, table = real_cards(500)
    asked = []
    for entry in [*DEAL.splitlines(), "d 2c", "ks", "d", "u", "t", "m js qs ks; 10h"]:
        table.type(entry)
        asked.append(table.waiting.cues[0].partition(",")[0])
    yours, theirs = "Your turn: d and the card that you drew", "Player 2's turn: d or t"
    laying = "Player 2's turn: m or l with what they lay"
    assert asked == [
        *("Type the upcard.", yours, "Type a card to discard it"),
        *(theirs, laying, theirs, laying, yours),
    ]


def test_help_says_how_to_enter_a_real_game():
    said = real_cards(100)[1].type("help")
    assert "Their turn   d alone" in said and "undo takes back the last entry" in said
    assert "the best play and why" in said and "from the stock" not in said and "new" not in said


def test_a_refusal_in_anothers_turn_says_whose_it_is():
    assert "as Player 2: you took Ks" in coach(f"{DEAL}d 2c; x ks\nt; x ks").stderr


def test_notes_that_were_kept_from_the_second_seat_go_on_from_there():
    text = deal_text("", WINNING_HAND, moves=["1: d; x 8h"])
    notes = read_text(as_notes(read_text(text).game, 2)).game
    table = Seated(partial(follow_real_cards, notes, Autosave(NullRecord()), ()))
    assert table.scene.view.seat == 2
    assert table.waiting.cues == ["Your turn: d and the card that you drew, or t"]


@pytest.mark.parametrize("seat", ["0", "3", "me"])
def test_a_dealer_must_be_named_by_a_seat(seat):
    assert "the seats are 1 (You) and 2 (Player 2)" in coach(f"dealer {seat}").stderr


@pytest.mark.parametrize(("entry", "totals"), [("end 2", [0, 14]), ("end ann rummy", [0, 28])])
def test_a_family_may_just_keep_score(entry, totals):
    done = coach(f"{entry}\n14\n", "--name", "Bo", "--name", "Ann", "--save", "g.rummy")
    assert done.returncode == 0, done.stderr
    assert rummy_json("replay", "g.rummy")["totals"] == totals
    assert Path("g.rummy").read_text().startswith("format: rummy 3\n")


def test_a_round_with_a_missed_move_is_ended_and_its_typed_moves_are_analysed():
    assert coach(f"{DEAL}d 2c; x ks\nt\nend 2\n9c 9d Qd\n").returncode == 0
    assert rummy_json("replay", "g.rummy")["totals"] == [0, 28]
    played = [each["played"] for each in rummy_json("analyze", "g.rummy")["decisions"]]
    assert played == ["draw", "discard Ks"]


def test_an_earlier_round_is_amended_and_the_game_resumes():
    assert coach("end 1\n30\nend 2\n5\namend 1\n40\n").returncode == 0
    assert rummy_json("replay", "g.rummy")["totals"] == [40, 5]
    assert coach("amend 2\n7\nend 1\n60\n", "--resume", "g.rummy").returncode == 0
    report = rummy_json("replay", "g.rummy")
    assert (report["totals"], report["winner"]) == ([100, 7], 1)


@pytest.mark.parametrize(
    ("entries", "totals"),
    [("end 1\nundo\nend 2\n5", [0, 5]), ("end 1\n9\nend 1\n8\nundo\nundo\nend 2\n5", [9, 5])],
)
def test_end_is_taken_back(entries, totals):
    assert coach(entries).returncode == 0
    assert rummy_json("replay", "g.rummy")["totals"] == totals


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ("end", "who went out?"),
        ("end Zoe", "Zoe"),
        ("amend 1", "No round is scored yet"),
    ],
)
def test_a_bad_ending_is_refused(entries, cause):
    done = coach(entries)
    assert done.returncode == 1 and cause.lower() in done.stderr.lower()


def test_notes_with_no_end_line_keep_their_earlier_format():
    coach(ROUND)
    assert not Path("g.rummy").read_text().startswith("format: rummy 3")
