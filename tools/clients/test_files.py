"""python-chess and pydraughts read the games that Quadriga saves, and it reads theirs."""

import os
import random
import subprocess
from pathlib import Path

import chess
import chess.pgn
import draughts
import pytest
from draughts.PDN import PDNReader, PDNWriter

BINARY = os.environ.get("QUADRIGA", Path(__file__).parents[2] / "target/release/quadriga")
# pydraughts' names for the variants that both programs play, and ours.
DRAUGHTS = {
    "standard": "international",
    "english": "checkers",
    "russian": "russian",
    "brazilian": "brazilian",
    "italian": "italian",
}


def run(*commands, variant="chess"):
    """The replies to some commands, none of which may be refused."""
    done = subprocess.run(
        [BINARY, "--variant", variant],
        input="\n".join(commands) + "\n",
        capture_output=True,
        encoding="utf-8",
        timeout=60,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return [line.removeprefix("fen ") for line in done.stdout.splitlines()]


def chess_game(seed, shuffled):
    """A random game. Odd seeds begin in the middle of another."""
    chance = random.Random(seed)
    board = chess.Board.from_chess960_pos(chance.randrange(960)) if shuffled else chess.Board()
    for ply in range(250):
        if ply == 9 and seed % 2:
            board.clear_stack()
        if moves := list(board.legal_moves):
            castlings = [move for move in moves if board.is_castling(move)]
            board.push(chance.choice(castlings or moves))
    return board


def is_position(fen, board):
    return chess.Board(fen, chess960=board.chess960).fen() == board.fen()


@pytest.mark.parametrize("variant", ["chess", "chess960"])
@pytest.mark.parametrize("seed", range(10))
def test_python_chess_reads_our_pgn_and_writes_the_same_moves(tmp_path, variant, seed):
    board, path = chess_game(seed, variant == "chess960"), tmp_path / "game.pgn"
    moves = " ".join(move.uci() for move in board.move_stack)
    run(f"position fen {board.root().fen()} moves {moves}", f"save {path}", variant=variant)
    with path.open(encoding="utf-8") as file:
        game = chess.pgn.read_game(file)
    assert game.errors == []
    assert list(game.mainline_moves()) == board.move_stack
    assert game.end().board().fen() == board.fen()
    theirs = game.accept(chess.pgn.StringExporter(headers=False))
    assert path.read_text(encoding="utf-8").split("\n\n")[1].split() == theirs.split()


def test_we_read_python_chess_s_annotated_games(tmp_path):
    boards, path = [chess_game(seed, seed % 4 > 1) for seed in range(20)], tmp_path / "games.pgn"
    with path.open("w", encoding="utf-8") as file:
        for board in boards:
            game = chess.pgn.Game.from_board(board)
            game.add_variation(next(iter(game.board().legal_moves)), comment="a (side) line")
            game.variations[0].nags.add(chess.pgn.NAG_DUBIOUS_MOVE)
            game.variations[0].set_clock(61)
            print(game, file=file, end="\n\n")
    fens = run(*(f"load {path} {number + 1}\nfen" for number in range(len(boards))))
    assert all(is_position(fen, board) for fen, board in zip(fens, boards, strict=True))


def test_epd_operations_survive_both_ways(tmp_path):
    board, theirs, ours = chess_game(0, False), tmp_path / "theirs.epd", tmp_path / "ours.epd"
    while len(board.move_stack) > 20:
        board.pop()
    best, *others = board.legal_moves
    operations = {"bm": [best], "am": others[:2], "id": 'a; "b" \\'}
    theirs.write_text(board.epd(operations), encoding="utf-8")
    run(f"load {theirs}", f"save {ours}")
    back, read = chess.Board.from_epd(ours.read_text(encoding="utf-8").strip())
    assert back.epd(read) == board.epd(operations)


def draughts_game(variant, seed):
    """A random game. Odd seeds begin in the middle of another, with either side to move."""
    chance, board = random.Random(seed), draughts.Board(variant)
    for ply in range(40):
        if ply == 6 + seed // 2 and seed % 2:
            board = draughts.Board(variant, board.fen)
        if moves := board.legal_moves():
            board.push(chance.choice(moves))
    return board


@pytest.mark.parametrize("variant", DRAUGHTS)
@pytest.mark.parametrize("seed", [0, 1, 3])
def test_pdn_goes_from_pydraughts_to_us_and_back(tmp_path, variant, seed):
    board, theirs, ours = draughts_game(variant, seed), tmp_path / "a.pdn", tmp_path / "b.pdn"
    PDNWriter(str(theirs), board=board)
    expected = run(f"position fen {board.fen}", "fen", variant=DRAUGHTS[variant])
    assert run(f"load {theirs}", "fen") == expected

    run(f"load {theirs}", f"save {ours}")
    (game,) = PDNReader(filename=str(ours)).games
    back = draughts.Board(game.variant, game.tags.get("FEN", "startpos"))
    # pydraughts lists the first move twice when a FEN has Black to move, in its own files too.
    moves = game.moves[1:] if game.moves[0] == game.moves[1] else game.moves
    for move in moves:
        back.push(draughts.Move(back, pdn_move=move))
    assert (game.variant, len(moves)) == (variant, len(board.move_stack))
    assert back.fen == board.fen
