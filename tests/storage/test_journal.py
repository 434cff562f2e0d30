import math
import os
import shutil
import stat
import zlib
from random import Random
from typing import get_args

import numpy as np
import pytest

from host import journal as journal_module
from host.errors import Problem
from host.game import moves as m
from host.journal import KEPT, Journal
from tests.storage.evening import MOVES, played, unseated

FIRST_DRAW = MOVES.index(m.Draw()) + 1


def saves(home):
    return sorted((home / "games").glob("*.game"))


def saved(home, moves=MOVES):
    assert Journal(home).save(played(moves))
    return saves(home)[-1]


def line(body):
    return b"%08x %b\n" % (zlib.crc32(body), body)


def test_the_sample_game_has_every_kind_of_move():
    assert {type(move) for move in MOVES} == set(get_args(m.Move)), "add the new move to MOVES in evening.py"


def test_an_empty_home_has_no_game_and_stays_empty(tmp_path):
    assert Journal(tmp_path / "home").load() is None
    assert not list(tmp_path.iterdir())


def test_a_game_resumes_after_every_move(tmp_path):
    journal, game = Journal(tmp_path), unseated()
    journal.save(game)
    assert Journal(tmp_path).load().setup == game.setup
    for move in MOVES:
        game.make(move)
        assert journal.save(game)
        resumed = Journal(tmp_path).load()
        assert (resumed.state, resumed.story, resumed.moves) == (game.state, game.story, game.moves)


def test_undo_reaches_back_past_the_resume(tmp_path):
    saved(tmp_path)
    journal, game = Journal(tmp_path), played()
    resumed = journal.load()
    for _ in range(20):
        assert resumed.make(m.Undo()) == game.make(m.Undo())
        assert journal.save(resumed)
    assert Journal(tmp_path).load().state == game.state
    assert len(saves(tmp_path)) == 1


def test_a_cut_at_any_byte_loses_no_saved_move(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)  # for speed
    moves = (*MOVES[:2], m.Start(), m.Draw(), m.Choose(("Siobhán",)), m.Undo(), MOVES[-1])
    journal, game, sizes = Journal(tmp_path), unseated(), []
    for move in (None, *moves):
        if move:
            game.make(move)
        journal.save(game)
        sizes.append(saves(tmp_path)[0].stat().st_size)
    [file] = saves(tmp_path)
    whole = file.read_bytes()
    for cut in range(sizes[0], len(whole) + 1):
        file.write_bytes(whole[:cut])
        journal = Journal(tmp_path)
        resumed = journal.load()
        count = sum(size <= cut for size in sizes[1:])
        assert (resumed.moves, journal.damaged) == (list(moves[:count]), None)
        if count < len(moves):
            resumed.make(moves[count])
            assert journal.save(resumed)
            assert file.read_bytes() == whole[: sizes[count + 1]]


def test_a_cut_in_the_set_up_is_damage(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    file = saved(tmp_path, ())
    whole = file.read_bytes()
    for cut in range(len(whole)):
        file.write_bytes(whole[:cut])
        journal = Journal(tmp_path)
        assert journal.load() is None
        assert journal.damaged.read_bytes() == whole[:cut]
        journal.damaged.unlink()


@pytest.mark.parametrize("tail", [bytes(4096), b"\xff" * 512, Random(1).randbytes(4096), b'1234abcd {"mo' + bytes(99)])
def test_a_tail_of_zeros_or_garbage_loses_nothing(tmp_path, tail):
    file = saved(tmp_path)
    file.write_bytes(file.read_bytes() + tail)
    journal = Journal(tmp_path)
    game = journal.load()
    game.make(m.Reply(True))
    assert journal.save(game)
    again = Journal(tmp_path)
    assert (again.load().moves, again.damaged) == ([*MOVES, m.Reply(True)], None)


def test_no_changed_byte_goes_unnoticed(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    file = saved(tmp_path, MOVES[:3])
    whole = file.read_bytes()
    for place in range(len(whole)):
        spoilt = whole[:place] + bytes([whole[place] ^ 2]) + whole[place + 1 :]
        shutil.rmtree(file.parent)
        file.parent.mkdir()
        file.write_bytes(spoilt)
        journal = Journal(tmp_path)
        game, sound_lines = journal.load(), whole[:place].count(b"\n")
        assert journal.damaged.read_bytes() == spoilt
        assert game.moves == list(MOVES[: sound_lines - 1]) if sound_lines else game is None


def test_the_sound_beginning_of_a_damaged_save_is_saved_at_once(tmp_path):
    file = saved(tmp_path)
    file.write_bytes(file.read_bytes().replace(b"no pointing", b"no painting"))
    first, second = Journal(tmp_path), Journal(tmp_path)
    assert first.load().moves == second.load().moves == list(MOVES[:12])
    assert (first.damaged, second.damaged) == (file.with_suffix(".damaged"), None)


@pytest.mark.parametrize("body", [b'{"move":"start"}', b'{"move":"juggle"}', b"[]", b"{"])
def test_a_move_that_cannot_be_replayed_is_damage(tmp_path, body):
    file = saved(tmp_path)
    file.write_bytes(file.read_bytes() + line(body))
    journal = Journal(tmp_path)
    assert journal.load().moves == list(MOVES)
    assert journal.damaged


def test_a_first_line_of_endless_brackets_is_damage_and_blocks_no_new_game(tmp_path):
    (tmp_path / "games").mkdir()
    for name in "000001.game", "000002.game":
        (tmp_path / "games" / name).write_bytes(line(b"[" * 100_000))
    journal = Journal(tmp_path)
    assert journal.load() is None and journal.damaged
    assert journal.save(played())


def test_an_earlier_game_is_not_resumed_in_place_of_a_ruined_one(tmp_path):
    saved(tmp_path)
    saved(tmp_path).write_bytes(b"ruined")
    assert Journal(tmp_path).load() is None
    assert Journal(tmp_path).load() is None


def test_a_save_copied_with_windows_line_ends_resumes(tmp_path):
    file = saved(tmp_path)
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert Journal(tmp_path).load().moves == list(MOVES)


def test_a_later_version_is_never_touched(tmp_path):
    file, later = saved(tmp_path), line(b'{"version":99}') + b"anything"
    file.write_bytes(later)
    with pytest.raises(Problem, match=r"000001\.game was saved by a later"):
        Journal(tmp_path).load()
    for _ in range(KEPT + 2):
        saved(tmp_path)
    assert file.read_bytes() == later


def test_the_size_limit_holds_both_ways(tmp_path, monkeypatch):
    size = saved(tmp_path / "short", MOVES[:10]).stat().st_size
    saved(tmp_path / "long")
    monkeypatch.setattr(journal_module, "MAX_BYTES", size)
    journal = Journal(tmp_path / "long")
    game = journal.load()
    assert game.moves == list(MOVES[:10])
    assert journal.damaged
    game.make(MOVES[10])
    assert not journal.save(game)
    assert not Journal(tmp_path / "new").save(game)


def test_odd_text_and_numbers_are_saved(tmp_path):
    game = played()
    game.make(m.Answer("a\nb\u2028\udc80 🍺", (("a", np.float32(0.5)), ("b", np.float64(-math.inf)))))
    assert Journal(tmp_path).save(game)
    assert Journal(tmp_path).load().moves == game.moves


def test_files_and_their_folder_entries_are_synced(tmp_path, monkeypatch):
    synced = []

    def note(descriptor):
        status = os.fstat(descriptor)
        synced.append((status.st_ino, status.st_size if stat.S_ISREG(status.st_mode) else None))

    monkeypatch.setattr(os, "fsync", note)
    journal, game = Journal(tmp_path), unseated()
    journal.save(game)
    [file] = saves(tmp_path)
    folders = [(folder.stat().st_ino, None) for folder in (file.parent, tmp_path)]
    assert synced == [(file.stat().st_ino, file.stat().st_size), *folders]
    synced.clear()
    game.make(MOVES[0])
    journal.save(game)
    journal.save(game)
    assert synced == [(file.stat().st_ino, file.stat().st_size)]


@pytest.mark.parametrize("room", [0, 100, 1000, 2500])
def test_saving_catches_up_after_a_full_disk(tmp_path, full_disk, room):
    journal, game, results = Journal(tmp_path), unseated(), []
    with full_disk(room):
        for move in MOVES:
            game.make(move)
            results.append(journal.save(game))
    assert not results[-1]
    meanwhile = Journal(tmp_path).load()
    assert len(meanwhile.moves if meanwhile else ()) == sum(results)
    assert journal.save(game)
    assert Journal(tmp_path).load().moves == list(MOVES)
    assert len(list((tmp_path / "games").iterdir())) == 1


def test_a_failed_sync_is_not_a_save(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError("input/output error")

    journal, game = Journal(tmp_path), unseated()
    journal.save(game)
    game.make(MOVES[0])
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        assert not journal.save(game)
    assert journal.save(game)
    assert Journal(tmp_path).load().moves == [MOVES[0]]


def test_a_read_only_disk_resumes_and_plays_on(tmp_path, read_only_disk):
    file = saved(tmp_path)
    file.write_bytes(file.read_bytes() + b"spoilt\n")
    journal = Journal(tmp_path)
    with read_only_disk():
        game = journal.load()
        game.make(m.Reply(True))
        assert not journal.save(game)
    assert journal.damaged == file
    assert journal.save(game)
    assert Journal(tmp_path).load().state == game.state


def test_a_save_deleted_in_mid_game_is_written_again(tmp_path):
    journal, game = Journal(tmp_path / "home"), played()
    journal.save(game)
    shutil.rmtree(tmp_path / "home")
    assert journal.save(game)
    assert Journal(tmp_path / "home").load().state == game.state


def test_old_games_and_damaged_saves_do_not_pile_up(tmp_path):
    saved(tmp_path)
    (tmp_path / "games" / "notes.game").write_text("mine")
    for _ in range(3 * KEPT):
        Journal(tmp_path).save(played())
        saves(tmp_path)[-2].write_bytes(b"ruined")
        Journal(tmp_path).load()
        Journal(tmp_path).save(played())
    assert len(saves(tmp_path)) == KEPT + 2  # with the current game and the notes
    assert len(list(tmp_path.glob("games/*.damaged"))) == KEPT


def test_games_without_a_draw_push_nothing_out(tmp_path):
    real = [saved(tmp_path, MOVES[:FIRST_DRAW]) for _ in range(KEPT)]
    for count in [*range(FIRST_DRAW)] * 3:
        latest = saved(tmp_path, MOVES[:count])
    assert saves(tmp_path) == [*real, latest]


def test_an_earlier_game_is_resumed_by_its_number_and_no_game_is_lost(tmp_path):
    games = [MOVES[: FIRST_DRAW + more] for more in range(KEPT + 1)]
    for moves in games:
        saved(tmp_path, moves)
    journal = Journal(tmp_path)
    game = journal.load(1)
    assert game.moves == Journal(tmp_path).load().moves == list(games[0])
    game.make(m.Choose(("Ann",)))
    assert journal.save(game)
    assert [each.game.moves for each in Journal(tmp_path).games()] == [*map(list, games[1:]), game.moves]


def test_an_earlier_game_on_a_read_only_disk_becomes_the_latest_once_it_can(tmp_path, read_only_disk):
    saved(tmp_path, MOVES[:FIRST_DRAW]), saved(tmp_path)
    journal = Journal(tmp_path)
    with read_only_disk():
        game = journal.load(1)
    assert journal.save(game)
    assert Journal(tmp_path).load().moves == list(MOVES[:FIRST_DRAW])
