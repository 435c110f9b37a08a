"""Chess GUIs, runners and bots, and the binary on an old processor."""

import importlib
import os
import platform
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from programs import PATIENCE, QUADRIGA, checkout, program, run, screen

ENDINGS = re.compile(r"mate|repetition|fifty|50|material", re.IGNORECASE)


@pytest.mark.parametrize("variant", ["standard", "fischerandom", "capablanca"])
def test_cutechess_plays_whole_games(variant, tmp_path):
    engines = ["-engine", "name=a", "depth=5", "-engine", "name=b", "depth=3"]
    each = ["-each", f"cmd={QUADRIGA}", "proto=uci", "tc=inf"]
    games = ["-variant", variant, "-games", "4", "-srand", "1"]
    output = run(program("cutechess-cli"), *engines, *each, *games, folder=tmp_path)
    endings = re.findall(r"Finished game .*\{(.*)\}", output)
    assert len(endings) == 4
    assert all(ENDINGS.search(ending) for ending in endings), output
    assert "Warning" not in output


def test_xboard_plays_a_game_through_polyglot(tmp_path):
    adapter = shlex.join([program("polyglot"), "-noini", "-ec", QUADRIGA])
    engines = ["-fcp", adapter, "-scp", adapter, "-depth", "5", "-tc", "10"]
    game = ["-matchGames", "1", "-saveGameFile", tmp_path / "game.pgn", "-animateMoving", "false"]
    quiet = ["-popupExitMessage", "false", "-saveSettingsOnExit", "false", "-soundMove", ""]
    with screen() as display:
        environment = os.environ | {"DISPLAY": display, "HOME": str(tmp_path)}
        command = [program("xboard"), *engines, *game, *quiet]
        subprocess.run(command, env=environment, cwd=tmp_path, timeout=PATIENCE, check=True)
    ending = re.findall(r"\{([^}]*)\}\s+(?:1-0|0-1|1/2-1/2)", (tmp_path / "game.pgn").read_text())
    assert ENDINGS.search(ending[-1]), ending


def test_lichess_bot_plays_with_its_stock_options(monkeypatch, tmp_path, caplog):
    """Only the engine wrapper is used, so no server is called. It needs the bot's requirements."""
    folder = checkout("LICHESS_BOT")
    monkeypatch.syspath_prepend(folder)
    names = ["chess", "yaml", "lib.config", "lib.engine_wrapper"]
    chess, yaml, settings, bot = map(importlib.import_module, names)
    config = yaml.safe_load((folder / "config.yml.default").read_text())
    binary = Path(QUADRIGA)
    config["engine"] |= {"dir": str(binary.parent), "name": binary.name, "working_dir": tmp_path}
    settings.insert_default_values(config)
    board = chess.Board()
    with bot.create_engine(settings.Configuration(config)) as engine:
        while not board.is_game_over(claim_draw=True):
            limit = chess.engine.Limit(white_clock=0.5, black_clock=0.5)
            result = engine.search(board, limit, True, False, chess.engine.PlayResult(None, None))
            assert result.info["wdl"].relative.total() == 1000
            board.push(result.move)
    assert [it.getMessage() for it in caplog.records if it.levelname != "INFO"] == []


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the binary is not for x86-64")
@pytest.mark.parametrize("processor", ["qemu64", "Nehalem"])
@pytest.mark.parametrize("variant", ["chess", "capablanca", "international", "reversi", "filler"])
def test_an_old_processor_finds_the_same_move(processor, variant):
    search = [QUADRIGA, "--variant", variant, "go depth 5"]
    emulated = run(program("qemu-x86_64"), "-cpu", processor, *search)
    assert re.findall("bestmove .*", emulated) == [run(*search).splitlines()[-1]]
