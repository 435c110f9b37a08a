"""python-chess as the GUI, and as a second opinion on tablebases and books."""

import random
from pathlib import Path

import chess
import chess.engine
import chess.polyglot
import chess.syzygy
import pytest
from programs import QUADRIGA, checkout, program, run

BOOK = Path("/usr/share/games/gnuchess/book.bin")


@pytest.fixture
def engine():
    with chess.engine.SimpleEngine.popen_uci(QUADRIGA, timeout=60) as engine:
        yield engine


@pytest.fixture
def tables(engine):
    folder = checkout("QUADRIGA_DATA") / "syzygy"
    engine.configure({"SyzygyPath": str(folder)})
    with chess.syzygy.open_tablebase(str(folder)) as tables:
        yield tables


def play_out(engine, board, limit, **options):
    while board.outcome() is None and not board.is_repetition() and not board.is_fifty_moves():
        result = engine.play(board, limit, info=chess.engine.INFO_ALL, **options)
        assert result.move == result.info["pv"][0]
        board.push(result.move)
    return board


def random_ending(name, generator):
    while True:
        board = chess.Board(None)
        board.turn = generator.random() < 0.5
        letters = name.split("v")[0] + name.split("v")[1].lower()
        letters = letters.swapcase() if generator.random() < 0.5 else letters
        for letter, square in zip(
            letters, generator.sample(chess.SQUARES, len(letters)), strict=True
        ):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        if board.is_valid() and any(board.legal_moves):
            return board


@pytest.mark.parametrize("start", [None, 0, 404, 959])
def test_whole_games_with_pondering(engine, start):
    board = chess.Board() if start is None else chess.Board.from_chess960_pos(start)
    limit = chess.engine.Limit(white_clock=0.2, black_clock=0.2)
    assert len(play_out(engine, board, limit, ponder=True).move_stack) > 10


def test_analysis_gives_several_lines_best_first(engine):
    lines = engine.analyse(chess.Board(), chess.engine.Limit(depth=8), multipv=3)
    scores = [line["score"].relative for line in lines]
    assert len({line["pv"][0] for line in lines}) == 3
    assert scores == sorted(scores, reverse=True)


def test_every_table_agrees(engine, tables):
    generator = random.Random(1)
    for name in sorted(path.stem for path in checkout("QUADRIGA_DATA").glob("syzygy/*.rtbw")):
        for _ in range(12):
            board = random_ending(name, generator)
            outcome, distance = tables.probe_wdl(board), tables.probe_dtz(board)
            # So near the fifty-move rule, only the fastest moves keep a win.
            board.halfmove_clock = 99 - abs(distance) if distance else 0
            result = engine.play(board, chess.engine.Limit(depth=2), info=chess.engine.INFO_SCORE)
            score = result.info["score"].relative.score(mate_score=30000)
            assert 2 * ((score > 0) - (score < 0)) == outcome, board.fen()
            board.push(result.move)
            assert -tables.probe_wdl(board) == outcome, board.fen()
            if outcome > 0 and board.halfmove_clock and not board.is_checkmate():
                assert -tables.probe_dtz(board) <= distance, board.fen()


@pytest.mark.parametrize("name", ["KBNvK", "KQvKR", "KPvKP", "KRvKP"])
def test_won_endings_are_won(engine, tables, name):
    generator = random.Random(2)
    for _ in range(3):
        while tables.probe_wdl(board := random_ending(name, generator)) != 2:
            pass
        winner = board.turn
        outcome = play_out(engine, board, chess.engine.Limit(depth=3)).outcome()
        assert outcome and outcome.winner == winner, board.root().fen()


@pytest.mark.skipif(not BOOK.exists(), reason="gnuchess-book is not installed")
def test_book_moves_are_the_books(engine):
    engine.configure({"OwnBook": True, "BookFile": str(BOOK)})
    with chess.polyglot.open_reader(BOOK) as book:
        for _ in range(30):
            board = chess.Board()
            while moves := [entry.move for entry in book.find_all(board)]:
                board.push(engine.play(board, chess.engine.Limit(depth=1)).move)
                assert board.peek() in moves, board.fen()
            assert board.move_stack


def test_fastchess_finds_it_compliant(tmp_path):
    output = run(program("fastchess"), "--compliance", QUADRIGA, folder=tmp_path)
    assert "Engine passed all compliance checks" in output
