"""A move that was shown is in a file that opens, and nobody's edit is overwritten."""

import errno
import os
import subprocess
from contextlib import closing
from itertools import islice
from pathlib import Path

import pytest

from helpers import (
    CASES,
    COMMAND,
    POOR_HAND,
    ROOT,
    WINNING_HAND,
    deal_file,
    loop_for,
    random_positions,
    rummy,
)
from helpers.seated import seated_at
from rummy_cli import RummyError
from rummy_cli.sitting.events import Refused, Warned
from rummy_cli.storage.autosave import Autosave, SaveFile
from rummy_cli.storage.data_folder import new_save_path, path_at
from rummy_cli.storage.record import NullRecord, PlayRecord
from rummy_cli.support import files
from rummy_cli.transcript.reader import read_file, read_file_text
from rummy_cli.transcript.writer import game_text

SAVE, BESIDE = Path("g.rummy"), Path("g-2.rummy")
CLEAN = (CASES / "typed/clean.rummy").read_text()

posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows bars it while the file is open")


@pytest.fixture
def session():
    """Two people, with seat 1 about to draw."""
    game = read_file(deal_file(WINNING_HAND, POOR_HAND)).game
    with closing(Autosave(NullRecord())) as autosave:
        autosave.add(SAVE)
        yield seated_at(game, autosave=autosave)


def run(session, commands):
    session.type(commands)
    assert not session.of_kind(Refused)
    return [each.message for each in session.of_kind(Warned)]


def moves_in(path):
    return "; ".join(map(str, read_file(path).game.rounds[-1].moves()))


def edit(change, path=SAVE):
    path.write_bytes(change(path.read_bytes()))


@pytest.mark.parametrize("seed", range(5))
def test_the_file_is_the_whole_game_after_every_move(seed):
    with closing(SaveFile(SAVE, pytest.fail)) as saved:
        for loop in islice(random_positions(seed), 250):
            saved.sync(loop.game)
            text = game_text(loop.game)
            assert SAVE.read_bytes().decode().rstrip("\n") == text.rstrip("\n")
    assert SAVE.read_bytes().decode() == text


def test_a_game_writes_each_byte_once_and_syncs_each_finished_round(monkeypatch):
    loop, written, synced = loop_for(["normal", "normal"]), [], []
    write = files._write_all
    monkeypatch.setattr(files, "_write_all", lambda f, d: (write(f, d), written.append(d)))
    monkeypatch.setattr(os, "fsync", lambda _: synced.append(SAVE.read_text().splitlines()[-1]))
    with closing(SaveFile(SAVE, pytest.fail)) as saved:
        while loop.step():
            saved.sync(loop.game)
        assert [line[:7] for line in synced] == ["result:"] * len(loop.game.rounds)
    assert b"".join(written).decode() == game_text(loop.game)


@pytest.mark.parametrize(
    "change",
    [
        lambda data: b"# mine\n" + data,
        lambda data: data + b"  # mine",
        lambda data: data.replace(b"North", b"mine!"),
        lambda data: ("# mine\n" + data.decode()).replace("\n", "\r\n").encode("utf-16"),
    ],
    ids=["top", "end", "same size", "utf-16"],
)
def test_an_edit_that_leaves_the_play_alone_is_kept_and_added_to(session, change):
    run(session, "d")
    edit(change)
    edited = SAVE.read_bytes()
    (warning,) = run(session, "m 7s 7h 7c; x 8h; d")
    assert "g.rummy was edited" in warning and SAVE.read_bytes().startswith(edited)
    assert moves_in(SAVE) == "draw 8h; meld 7c 7h 7s; discard 8h; draw 10h"
    assert run(session, "sort rank; x 10h") == [] and "mine" in read_file_text(SAVE)


@pytest.mark.parametrize(
    "change",
    [
        lambda data: b"",
        lambda data: b"oops: " + data,
        lambda data: data + b"; discard 2s\n",
        lambda data: data.replace(b"1: draw 8h", b""),
        lambda data: data.replace(b"10h 2h", b"2h 10h"),
        lambda data: data.replace(b"target=100", b"target=10"),
    ],
    ids=["emptied", "unreadable", "a move more", "a move less", "stock", "rules"],
)
def test_any_other_edit_is_left_alone_and_the_game_goes_on_beside_it(session, change):
    run(session, "d")
    edit(change)
    edited = SAVE.read_bytes()
    (warning,) = run(session, "x 8h; d")
    assert "goes on in g-2.rummy" in warning and session.game.autosave.paths == [BESIDE]
    assert SAVE.read_bytes() == edited and moves_in(BESIDE) == "draw 8h; discard 8h; draw 10h"


@posix_only
@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("rm g.rummy", "moved or deleted"),
        ("mv g.rummy other", "moved or deleted"),
        ("sed s/North/Ann/ g.rummy > new && mv new g.rummy", "was edited"),
        ("cp g.rummy new && mv new g.rummy", ""),
    ],
)
def test_a_file_that_is_removed_or_replaced_gets_the_later_moves(session, command, told):
    run(session, "d")
    subprocess.run(command, shell=True, check=True)
    warnings = run(session, "x 8h; d")
    assert len(warnings) == bool(told) and told in "".join(warnings)
    assert moves_in(SAVE) == "draw 8h; discard 8h; draw 10h"
    assert rummy("--resume", SAVE).returncode == 1  # The new file is locked too.


@posix_only
def test_a_rewritten_file_keeps_its_link_and_its_permissions():
    Path(deal_file(WINNING_HAND, POOR_HAND)).chmod(0o600)
    SAVE.symlink_to("deal.rummy")
    assert rummy("--resume", SAVE, input="d; m 7s 7h 7c; undo").returncode == 0
    assert SAVE.is_symlink() and SAVE.stat().st_mode & 0o777 == 0o600
    assert moves_in("deal.rummy") == "draw 8h" and len(list(Path().iterdir())) == 2


@pytest.mark.parametrize(
    "name", ["powershell-utf16", "notepad-bom-crlf", "title-and-loose-spacing", "windows-1252-name"]
)
def test_resuming_somebody_s_own_file_only_adds_to_it(name):
    original = (CASES / f"typed/{name}.rummy").read_bytes()
    SAVE.write_bytes(original)
    assert rummy("--resume", SAVE, input="draw").returncode == 0
    assert SAVE.read_bytes().startswith(original)
    assert [each.table.turns for each in read_file(SAVE).game.rounds] == [2, 1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "utf-32"])
def test_resuming_a_file_that_ends_in_ctrl_z(encoding):
    SAVE.write_bytes(f"{CLEAN}\x1a".encode(encoding))
    assert rummy("--resume", SAVE, input="draw").returncode == 0
    assert [each.table.turns for each in read_file(SAVE).game.rounds] == [2, 1]


def test_undo_in_a_typed_turn_keeps_its_comments():
    opening = CLEAN.replace("stock: 9d 6c\n", "").partition("1: draw")[0]
    SAVE.write_bytes(f"{opening}1: d 9d; m 5-7h # a run\n1: m 4c 4d 4s # a set".encode())
    assert rummy("--resume", SAVE, input="undo; x Ks").returncode == 0
    assert SAVE.read_text() == f"{opening}1: d 9d # a run\n# a set\n1: discard Ks\n"


def test_a_comment_and_then_an_undo_stay_in_one_file(session):
    run(session, "d; m 7s 7h 7c; m 2-5s")
    edit(lambda data: data + b" # too soon?")
    (warning,) = run(session, "undo; x 8h")
    assert "was edited" in warning and not BESIDE.exists()
    assert SAVE.read_text().endswith("1: draw 8h # too soon?\n1: discard 8h\n")


def test_an_edited_note_is_not_written_over(session):
    run(session, "d; sort rank")
    edit(lambda data: data.replace(b"\n\nround 1", b"\nx-assisted: yes\n\nround 1"))
    run(session, "x 8h")
    assert read_file(SAVE).game.tags["assisted"] == "yes"


REAL_DEAL = "5h 6h 7h 4s 4c 4d Ks Qd 9c 9d; Kc"
REAL_ROUND = f"{REAL_DEAL}; d 2c; x ks; t; m js qs ks; 10h; d 8h; qd; d; x 9s; t; m; 2c; 35"


def coach_with_an_edit(before, saved_end, change, after):
    """Edit the save of a running `rummy coach`. Returns the edited bytes, and all that it said."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*COMMAND, "coach", "--save", SAVE], text=True, **pipes) as coach:
        print(before, "rules", sep="\n", file=coach.stdin, flush=True)
        # Once it has answered `rules` it is idle. An edit in the midst of a write can go unseen.
        assert any(line.startswith("Rules:") for line in coach.stdout)
        assert SAVE.read_text().endswith(saved_end)
        edit(change)
        os.utime(SAVE, (0, 0))  # The clock may not have ticked since the last write.
        edited = SAVE.read_bytes()
        said = coach.communicate(f"{after}\n", timeout=60)[0]
    assert coach.returncode == 0, said
    return edited, said


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data.replace(b"2: 35", b"2: 36").replace(b"wins 70", b"wins 72"),
        lambda data: data.replace(b"2: 35", b"2: 36"),
        lambda data: data.replace(b"2: 35", b"2: 36").partition(b"result")[0],
        lambda data: data.replace(b"2: 35", b"2: Ac Ad 3h 3s 7c Jd Jh"),
        lambda data: data.partition(b"left")[0],
    ],
    ids=["both lines", "one line", "no result", "cards for points", "removed"],
)
def test_a_score_corrected_in_a_live_save_is_left_as_it_is(change):
    edited, said = coach_with_an_edit(REAL_ROUND, "(rummy)\n", change, REAL_DEAL)
    assert "goes on in g-2.rummy" in said and SAVE.read_bytes() == edited
    game = read_file(BESIDE).game
    assert (game.totals, len(game.rounds)) == ((70, 0), 2)


@pytest.mark.parametrize(
    ("before", "saved_end", "after", "kept"),
    [
        (f"{REAL_DEAL}; d 2c; ks", "Ks\n", "undo; undo; d 3c", f"{REAL_DEAL}; d 3c"),
        (REAL_ROUND, "(rummy)\n", "undo; 36", REAL_ROUND.replace("35", "36")),
        (
            REAL_ROUND,
            "(rummy)\n",
            "undo; undo; undo",
            REAL_ROUND.replace("m; 2c; 35", "m 5-8h; m 4c 4d 4s"),
        ),
        (f"{REAL_ROUND}; {REAL_DEAL}", "Kc\n", "undo; Kh", f"{REAL_ROUND}; {REAL_DEAL[:-1]}h"),
        (REAL_DEAL, "Kc\n", "undo; Kh", f"{REAL_DEAL[:-1]}h"),
    ],
    ids=["moves", "a score", "a score and moves", "a later deal", "the first deal"],
)
def test_any_entry_can_be_taken_back_from_under_a_comment(before, saved_end, after, kept):
    coach_with_an_edit(before, saved_end, lambda data: data[:-1] + b" # mine; yes\n", after)
    rummy("coach", "--save", "clean.rummy", input=kept)
    assert game_text(read_file(SAVE).game) == Path("clean.rummy").read_text()
    assert SAVE.read_text().count("# mine; yes") == 1 and not BESIDE.exists()


@posix_only
def test_an_annotated_game_is_written_whole_or_not_at_all():
    def allow_only_small_files():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

    args = ("analyze", CASES / "typed/clean.rummy", "--annotate", "new.rummy")
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    done = rummy(*args, preexec_fn=allow_only_small_files, env=env)
    assert (done.returncode, done.stderr) == (1, "error: new.rummy: File too large\n")
    assert not list(Path().iterdir())


def test_a_comment_in_another_code_page_keeps_its_bytes():
    SAVE.write_bytes(original := f"# こんにちは、ゲーム\n{CLEAN}".encode("sjis"))
    assert rummy("--resume", SAVE, input="draw").returncode == 0
    assert SAVE.read_bytes().startswith(original) and len(read_file(SAVE).game.rounds) == 2


def test_a_save_has_one_writer(session):
    run(session, "d; m 7s 7h 7c; undo")
    with pytest.raises(RummyError, match="another terminal"):
        SaveFile(SAVE, pytest.fail).load()
    assert rummy("--resume", SAVE).returncode == 1
    session.game.autosave.close()
    assert rummy("--resume", SAVE).returncode == 0


def test_a_full_disk_warns_for_each_file_spoils_nothing_and_is_caught_up(session, monkeypatch):
    def write_a_little(file, data):
        file.write(data[:5])
        raise OSError(errno.ENOSPC, "No space left on device")

    run(session, "d; m 7s 7h 7c")
    for name, commands in (("g.rummy", "undo; x 8h; d"), ("other.rummy", "x 10h; d")):
        run(session, f"save {name}")
        before = Path(name).read_bytes()
        with monkeypatch.context() as full_disk:
            full_disk.setattr(files, "_write_all", write_a_little)
            warnings = [text for text in run(session, commands) if f"to {name} " in text]
        assert len(warnings) == 1 and "No space left" in warnings[0] and "save PATH" in warnings[0]
        assert Path(name).read_bytes() == before and session.game.autosave.has_lost_moves
    assert run(session, "x 2h") == [] and len(session.game.autosave.paths) == 2
    assert SAVE.read_text() == Path("other.rummy").read_text() == game_text(session.game.state)


def test_a_script_is_played_to_its_end_when_its_reader_leaves():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    args = ["--from", deal_file(WINNING_HAND, POOR_HAND), "--save", SAVE]
    with subprocess.Popen([*COMMAND, *args], **pipes) as script:
        script.stdout.readline()
        script.stdout.close()
        script.stdin.write(b"d\nx 8h\nd\n")
        script.stdin.close()
        assert (script.stderr.read(), script.wait()) == (b"", 0)
    assert moves_in(SAVE) == "draw 8h; discard 8h; draw 10h"


def test_saving_to_the_null_device_saves_nothing():
    done = rummy("--save", os.devnull, input="d; sort")
    assert (done.returncode, done.stderr) == (0, "") and not Path(os.devnull).is_file()


def test_a_resumed_game_keeps_its_recorded_deals_and_its_undo_after_a_hint():
    first = read_file(deal_file(WINNING_HAND, POOR_HAND, rules="target=129")).game
    run(seated_at(first), "d; m; 8h")
    Path("two.rummy").write_text(game_text(first))
    rummy("--from", "two.rummy", "--save", SAVE, "--seed", 2, input="d; m 7s 7h 7c; hint")
    assert rummy("--resume", SAVE, input="undo; m; 8h").returncode == 0
    assert (
        game_text(read_file(SAVE).game).partition("round 1")[1:]
        == (game_text(first).partition("round 1")[1:])
    )


def test_a_finished_game_drops_the_notes_that_were_for_resuming():
    recording = (ROOT / "transcripts/hard.rummy").read_text()
    later_rounds = recording.partition("\nround 2")[2].count("\nround ") + 1
    rummy("--from", ROOT / "transcripts/hard.rummy", "--save", SAVE, input="sort")
    assert SAVE.read_text().count("\nx-deal-") == later_rounds and "x-order-1" in SAVE.read_text()
    args = ["--from", deal_file(WINNING_HAND, POOR_HAND), "--save", BESIDE]
    rummy(*args, input="sort; d; m; 8h")
    assert "x-" not in BESIDE.read_text() and read_file(BESIDE).game.winner == 0


def test_a_spoilt_note_of_a_deal_is_refused():
    SAVE.write_text(f"x-deal-2: hand 1: 2s\n{CLEAN}")
    done = rummy("--resume", SAVE)
    assert done.returncode == 1 and "x-deal-2 is no deal (hand 1: needs 10 cards" in done.stderr


def test_resume_last(home):
    (home / "games").mkdir(parents=True)
    (home / "games/a.rummy").write_text(CLEAN)
    assert rummy("--resume", "last", input="draw").returncode == 0
    assert len(read_file(home / "games/a.rummy").game.rounds) == 2


@pytest.mark.parametrize(
    ("options", "script"),
    [
        (["hard", "--seed", 3], "sort suit; d"),
        (["--from", ROOT / "transcripts/hard.rummy"], "d"),
    ],
)
def test_a_save_with_cards_in_its_tags_is_not_taken_for_a_typed_one(options, script):
    rummy(*options, "--save", SAVE, input=script)
    assert game_text(read_file(SAVE).game) == SAVE.read_text()
    assert "Taken back: draw." in rummy("--resume", SAVE, input="takeback").stdout


def test_a_new_game_is_saved_before_its_first_table_and_recorded_after_it():
    game, record, path = read_file(deal_file("", "")).game, PlayRecord(), new_save_path()
    with closing(Autosave(record)) as autosave:
        autosave.add(path)
        autosave.sync(game)
        assert path.read_text() == game_text(game) and not record.path.exists()
        seated_at(game, autosave=autosave)
        assert [path_at(each.place) for each in record.open_saves()] == [path]
