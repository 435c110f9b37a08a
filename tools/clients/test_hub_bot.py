"""lidraughts-bot's engine wrapper. Nothing else of the bot is imported, so no server is called.

It needs the bot's own requirements, which include an older pydraughts.
"""

import importlib
import random
from pathlib import Path

import pytest
from programs import QUADRIGA, checkout


@pytest.mark.parametrize("variant", ["normal", "russian", "brazilian"])
def test_plays_a_game(variant, monkeypatch, tmp_path, caplog):
    folder = checkout("LIDRAUGHTS_BOT")
    monkeypatch.syspath_prepend(folder)
    draughts, yaml, bot = map(importlib.import_module, ["draughts", "yaml", "engine_wrapper"])
    config = yaml.safe_load((folder / "config.yml.default").read_text())
    binary = Path(QUADRIGA)
    config["engine"] |= {"dir": str(binary.parent), "name": binary.name, "working_dir": tmp_path}
    if variant != "normal":
        config["engine"]["hub_options"]["numbering"] = "position"
    game = draughts.Game("standard" if variant == "normal" else variant)
    chance = random.Random(1)
    engine = bot.create_engine(config, variant, 60)
    try:
        game.push(engine.first_search(game, 50, False).move.board_move)
        while not game.is_over():
            game.push(chance.choice(game.legal_moves()[0]))
            if not game.is_over():
                result = engine.search_with_ponder(game, 500, 500, 10, 10, False, False)
                game.push(result.move.board_move)
    finally:
        engine.kill_process()
    assert game.get_winner() == draughts.WHITE
    assert caplog.messages == []
