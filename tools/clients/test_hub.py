"""Hub 2, through pydraughts."""

import importlib
import logging
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from programs import PATIENCE, QUADRIGA

draughts = pytest.importorskip("draughts", reason="pydraughts is not installed")
HubEngine = importlib.import_module("draughts.engine").HubEngine
Limit = importlib.import_module("draughts.engine").Limit


@pytest.fixture(autouse=True)
def no_warnings(caplog):
    """pydraughts only logs a reply that it did not expect, such as an error."""
    yield
    records = caplog.get_records("call")
    assert [it.getMessage() for it in records if it.levelno >= logging.WARNING] == []


@contextmanager
def hub(options):
    engine = HubEngine([QUADRIGA, "hub"])
    try:
        engine.configure(options)
        engine.init()
        yield engine
    finally:
        engine.kill_process()


@pytest.mark.parametrize("variant", ["standard", "english", "russian", "brazilian", "italian"])
@pytest.mark.parametrize("side", [0, 1])
def test_wins_a_whole_game_against_random_moves(variant, side):
    board, chance = draughts.Board(variant), random.Random(side)
    with hub({"variant": variant}) as engine:
        while not board.is_over():
            if len(board.move_stack) % 2 == side:
                result = engine.play(board, Limit(depth=8), ponder=False)
                assert result.info["pv"].strip('"').split()[0] == result.move.hub_move
                board.push(result.move)
            else:
                board.push(chance.choice(board.legal_moves()))
    assert board.legal_moves() == []
    assert len(board.move_stack) % 2 != side


@pytest.mark.parametrize(
    ("variant", "fen"),
    [
        ("standard", "W:W32,K50:B27"),
        ("english", "B:W15:B10,K30"),
        ("russian", "W:Wc3,Kg1:Bd4"),
        ("brazilian", "B:Wd4:Be5,Kb8"),
        ("italian", "W:W22,K32:B18"),
    ],
)
def test_a_set_up_position_is_read_the_right_way_round(variant, fen):
    board = draughts.Board(variant, fen)
    with hub({"variant": variant}) as engine:
        result = engine.play(board, Limit(depth=4), ponder=False)
    assert result.info["score"] == {"win": 1}
    assert board.push(result.move).is_over()


def test_moves_with_less_time_than_the_increment():
    with hub({}) as engine:
        result = engine.play(draughts.Board(), Limit(time=0.05, inc=2), ponder=False)
    assert result.move is not None


def test_ponders_under_the_settings_of_lidraughts_bot():
    options = {"book-ply": 20, "tt-size": 23, "bb-size": 0, "variant": "normal", "initial-time": 60}
    board, limit = draughts.Board(), Limit(time=1, inc=0)
    with ThreadPoolExecutor() as pool, hub(options) as engine:
        result = engine.play(board, Limit(depth=6), ponder=False)
        board.push(result.move).push(result.ponder)
        pondering = pool.submit(engine.play, board, limit, ponder=True)
        with pytest.raises(TimeoutError):
            pondering.result(timeout=0.3)
        engine.ponderhit()
        assert pondering.result(timeout=PATIENCE).move is not None
