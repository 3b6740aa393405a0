import errno
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from pathlib import Path

import pytest

from helpers import CASES, loop_for, random_positions, rummy, rummy_json
from rummy_cli import RummyError, parse_move
from rummy_cli.engine.players import Player, read_kind
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.profile import Profile, Result
from rummy_cli.storage.save_file import SaveFile
from rummy_cli.storage.win_record import result_of
from rummy_cli.transcript.reader import read_file
from rummy_cli.transcript.writer import game_text

SAVE = Path("g.rummy")


def dealt(kinds=("human", "human")):
    loop = loop_for(kinds)
    loop.deal()
    return loop


@pytest.mark.parametrize("seed", range(5))
def test_the_file_is_the_whole_game_after_every_move(seed):
    saved = None
    for loop in islice(random_positions(seed), 250):
        saved = saved or SaveFile.create(SAVE, loop.game)
        saved.sync(loop.game)
        assert SAVE.read_text() == game_text(loop.game)
    saved.close()


@pytest.mark.parametrize(
    "name", ["powershell-utf16", "notepad-bom-crlf", "title-and-loose-spacing"]
)
def test_resuming_somebody_s_own_file_only_adds_to_it(name):
    original = (CASES / f"typed/{name}.rummy").read_bytes()
    SAVE.write_bytes(original)
    assert rummy("--resume", SAVE, input="draw").returncode == 0
    assert SAVE.read_bytes().startswith(original)
    assert [each.table.turns for each in read_file(SAVE).game.rounds] == [2, 1]


def test_resuming_in_mid_turn_with_no_stock_line_and_no_last_newline():
    text = (CASES / "typed/clean.rummy").read_text().replace("stock: 9d 6c\n", "")
    SAVE.write_text(text.partition("; discard Ks")[0] + " # so far")
    assert "stand" in rummy("--resume", SAVE, input="undo").stderr
    assert rummy("--resume", SAVE, input="x Ks; d").returncode == 0
    assert read_file(SAVE).game.rounds[0].table.turns == 2


def test_a_save_has_one_writer():
    with closing(SaveFile.create(SAVE, dealt().game)):
        with pytest.raises(RummyError, match="another terminal"):
            SaveFile.reopen(SAVE)
        assert rummy("--resume", SAVE).returncode == 1
    assert rummy("--resume", SAVE).returncode == 0


def test_a_full_disk_warns_once_spoils_nothing_and_is_caught_up(monkeypatch):
    loop, write, is_full = dealt(["hard", "hard"]), SaveFile._write, True

    def write_a_little(self, offset, data):
        write(self, offset, data[:5] if is_full else data)
        if is_full and len(data) > 5:
            raise OSError(errno.ENOSPC, "No space left on device")

    with closing(Autosave(at_terminal=False)) as autosave:
        autosave.begin(loop.game, SAVE)
        loop.step()
        autosave.sync(loop.game)
        before, warnings = SAVE.read_bytes(), []
        monkeypatch.setattr(SaveFile, "_write", write_a_little)
        for _ in range(6):
            loop.step()
            autosave.sync(loop.game)
            warnings += autosave.warnings()
        assert len(warnings) == 1 and "No space left" in warnings[0] and "save PATH" in warnings[0]
        assert SAVE.read_bytes() == before and autosave.has_lost_moves
        is_full = False
        autosave.sync(loop.game)
        assert SAVE.read_text() == game_text(loop.game) and not autosave.has_lost_moves


def test_a_note_added_in_mid_round_is_kept():
    loop = dealt()
    with closing(SaveFile.create(SAVE, loop.game)) as saved:
        loop.game.notes["assisted"] = "yes"
        saved.sync(loop.game)
        loop.play(parse_move("draw"))
        saved.sync(loop.game)
    assert game_text(read_file(SAVE).game) == game_text(loop.game)


def test_each_game_counts_once_with_several_writers():
    def add_all(_):
        for number in range(10):
            Profile(pytest.fail).add_result(str(number), Result("hard", number > 3, 1, number == 0))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add_all, range(4)))
    stats = rummy_json("stats")
    assert (stats["played"], stats["won"], stats["streak"], stats["rummies"]) == (10, 6, 6, 10)
    assert stats["unassisted"]["levels"]["hard"]["played"] == 9
    assert "hard, with hints" in rummy("stats").stdout


def test_a_damaged_record_is_set_aside(home):
    home.mkdir()
    for number in (1, 2):
        (home / "record.db").write_bytes(b"not a database, %d" % number * 50)
        done = rummy("stats")
        assert done.returncode == 0 and "set aside" in done.stderr
        assert (home / f"record.db.damaged-{number}").read_bytes().endswith(b"%d" % number)


def test_a_newer_record_is_left_alone(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "record.db")) as database:
        database.execute("PRAGMA user_version = 99")
    before, warnings = (home / "record.db").read_bytes(), []
    Profile(warnings.append).add_result("a", Result("hard", True, 0, False))
    assert "newer" in warnings[0] and (home / "record.db").read_bytes() == before


def test_an_empty_home(home):
    assert rummy_json("stats")["played"] == 0
    assert "No saved games" in rummy("games").stdout
    assert "no saved game" in rummy("replay", "last").stderr
    assert not home.exists()


@pytest.mark.parametrize(
    ("kinds", "level"), [("human easy hard normal", "hard"), ("human human easy", "easy")]
)
def test_a_mixed_table_counts_under_its_strongest_level(kinds, level):
    loop = loop_for(kinds.replace("human", "normal").split(), "target=1")
    loop.run()
    loop.game.players[:] = [Player(kind, read_kind(kind)) for kind in kinds.split()]
    assert result_of(loop.game)[:2] == (level, loop.game.winner == 0)


def test_only_your_own_rummies_count():
    game = read_file(CASES / "format-2/deals-tie-plays-on.rummy").game
    assert result_of(game) == Result("human", won=False, rummies=1, assisted=False)


def test_the_latest_save_is_the_one_changed_last(home):
    (home / "games").mkdir(parents=True)
    for name, changed in (("a", 1000), ("b", 3000), ("c", 2000)):
        path = home / f"games/{name}.rummy"
        path.write_bytes((CASES / "typed/clean.rummy").read_bytes())
        os.utime(path, (changed, changed))
    assert Path(rummy_json("replay", "last")["file"]).name == "b.rummy"
