import errno
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from pathlib import Path

import pytest

from helpers import CASES, host_for, random_positions, rummy, rummy_json
from rummy_cli import RummyError, parse_move
from rummy_cli.engine.game import Player
from rummy_cli.storage.keeper import Keeper
from rummy_cli.storage.record import Record, Result
from rummy_cli.storage.save_file import SaveFile
from rummy_cli.storage.stats import result_of
from rummy_cli.transcript.reader import read_file
from rummy_cli.transcript.writer import game_text

SAVE = Path("g.rummy")


def dealt(kinds=("human", "human")):
    host = host_for(kinds)
    host.deal()
    return host


@pytest.mark.parametrize("seed", range(5))
def test_the_file_is_the_whole_game_after_every_move(seed):
    saved = None
    for host in islice(random_positions(seed), 250):
        saved = saved or SaveFile.create(SAVE, host.game)
        saved.sync(host.game)
        assert SAVE.read_text() == game_text(host.game)
    saved.close()


@pytest.mark.parametrize(
    "name", ["powershell-utf16", "notepad-bom-crlf", "title-and-loose-spacing"]
)
def test_resuming_somebody_s_own_file_only_adds_to_it(name):
    original = (CASES / f"typed/{name}.rummy").read_bytes()
    SAVE.write_bytes(original)
    assert rummy("--resume", SAVE, input="draw").returncode == 0
    assert SAVE.read_bytes().startswith(original)
    assert [each.turns for each in read_file(SAVE).game.rounds] == [2, 1]


def test_resuming_in_mid_turn_with_no_stock_line_and_no_last_newline():
    text = (CASES / "typed/clean.rummy").read_text().replace("stock: 9d 6c\n", "")
    SAVE.write_text(text.partition("; discard Ks")[0] + " # so far")
    assert "stand" in rummy("--resume", SAVE, input="undo").stderr
    assert rummy("--resume", SAVE, input="x Ks; d").returncode == 0
    assert read_file(SAVE).game.rounds[0].turns == 2


def test_a_save_has_one_writer():
    with closing(SaveFile.create(SAVE, dealt().game)):
        with pytest.raises(RummyError, match="another terminal"):
            SaveFile.reopen(SAVE)
        assert rummy("--resume", SAVE).returncode == 1
    assert rummy("--resume", SAVE).returncode == 0


def test_a_full_disk_warns_once_spoils_nothing_and_is_caught_up(monkeypatch):
    host, write, is_full = dealt(["hard", "hard"]), SaveFile._write, True

    def write_a_little(self, offset, data):
        write(self, offset, data[:5] if is_full else data)
        if is_full and len(data) > 5:
            raise OSError(errno.ENOSPC, "No space left on device")

    with closing(Keeper(at_terminal=False)) as keeper:
        keeper.begin(host.game, SAVE)
        host.step()
        keeper.sync(host.game)
        before, warnings = SAVE.read_bytes(), []
        monkeypatch.setattr(SaveFile, "_write", write_a_little)
        for _ in range(6):
            host.step()
            keeper.sync(host.game)
            warnings += keeper.warnings()
        assert len(warnings) == 1 and "No space left" in warnings[0] and "save PATH" in warnings[0]
        assert SAVE.read_bytes() == before and keeper.has_lost_moves
        is_full = False
        keeper.sync(host.game)
        assert SAVE.read_text() == game_text(host.game) and not keeper.has_lost_moves


def test_a_note_added_in_mid_round_is_kept():
    host = dealt()
    with closing(SaveFile.create(SAVE, host.game)) as saved:
        host.game.notes["assisted"] = "yes"
        saved.sync(host.game)
        host.play(parse_move("draw"))
        saved.sync(host.game)
    assert game_text(read_file(SAVE).game) == game_text(host.game)


def test_each_game_counts_once_with_several_writers():
    def add_all(_):
        for number in range(10):
            Record(pytest.fail).add_result(str(number), Result("hard", number > 3, 1, number == 0))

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
    Record(warnings.append).add_result("a", Result("hard", True, 0, False))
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
    host = host_for(kinds.replace("human", "normal").split(), "target=1")
    host.run()
    host.game.players[:] = [Player(kind, kind) for kind in kinds.split()]
    assert result_of(host.game)[:2] == (level, host.game.winner == 0)
