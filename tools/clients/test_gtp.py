"""GTP and NBoard, with the Othello programs that speak them."""

import csv
import json
import os
import re
import shlex
import subprocess
import time

from programs import PATIENCE, QUADRIGA, program, run, screen

QUARRY_SETTINGS = """
[GTP Engine "Black"]
Screen name format = "Black"
Name = "Quadriga"
Command line = "{black}"
Supported games = "Reversi"

[GTP Engine "White"]
Screen name format = "White"
Name = "Quadriga"
Command line = "{white}"
Supported games = "Reversi"

[New Game Parameters]
Game = "Reversi"
Black is computer = true
Engine playing black = "Black"
White is computer = true
Engine playing white = "White"
"""


def engine(level, *more):
    return shlex.join([QUADRIGA, "--option", f"skill-level={level}", *map(str, more)])


def play_match(folder, *opponent):
    """Checks that ten games against another engine all end by the rules."""
    log = folder / "games.jsonl"
    limits = ["--games", "10", "--depth", "3", "--margin", "20000", "--log", log]
    engines = ["--engine", "name=quadriga", "--engine", "name=other", *opponent]
    run(QUADRIGA, "match", "--variant", "reversi", *limits, *engines)
    games = [game for game in map(json.loads, log.read_text().splitlines()) if "moves" in game]
    assert len(games) == 10
    assert {game["reason"] for game in games} <= {"full-board", "no-moves"}
    assert any("pass" in game["moves"] for game in games)


def test_a_match_against_gtp_rhino(tmp_path):
    rhino = [f"cmd={program('gtp-rhino')}", "arg=-l", "arg=1"]
    play_match(tmp_path, *rhino, "proto=gtp", "movetime=1000")


def test_a_match_against_ntest(tmp_path):
    play_match(tmp_path, f"cmd={program('ntest')}", "proto=nboard", "depth=2")


def test_gogui_twogtp_plays_whole_games(tmp_path):
    players = ["-black", engine(8), "-white", engine(0), "-referee", engine(0)]
    games = ["-size", "8", "-komi", "0", "-games", "4", "-alternate", "-auto", "-time", "1"]
    run(program("gogui-twogtp"), *players, *games, "-sgffile", tmp_path / "games")
    lines = (tmp_path / "games.dat").read_text().splitlines()
    rows = list(csv.reader((line for line in lines if line[0] != "#"), delimiter="\t"))
    assert len(rows) == 4
    for _, black, white, referee, *_, error, _ in rows:
        assert (white, referee, error) == (black, black, "0")
        assert black != "?"


def test_quarry_plays_a_whole_game(tmp_path):
    quarry, xdotool, log = program("quarry"), program("xdotool"), tmp_path / "black.log"
    settings = QUARRY_SETTINGS.format(black=engine(8, "--debug-log", log), white=engine(0))
    (tmp_path / ".quarry").write_text(settings)
    with screen() as display:
        environment = os.environ | {"DISPLAY": display, "HOME": str(tmp_path)}

        def press(title, keys):
            find = [xdotool, "search", "--sync", "--onlyvisible", "--name", title]
            command = [*find, "windowfocus", "--sync", "sleep", "1", "key", "--window", "0", keys]
            subprocess.run(command, env=environment, timeout=PATIENCE, check=True)

        with subprocess.Popen([quarry], env=environment) as window:
            try:
                press("Quarry", "alt+n")
                press("New Game", "alt+f")
                press("New Game", "alt+p")
                deadline = time.monotonic() + PATIENCE
                while not is_over(log):
                    assert time.monotonic() < deadline
                    time.sleep(0.2)
            finally:
                window.kill()
    assert "> ?" not in log.read_text()


def is_over(log):
    """Whether the moves in an engine's log make a finished game."""
    text = log.read_text() if log.exists() else ""
    moves = re.findall(r"(?:< play \w+|> =) ([A-H][1-8])$", text, re.MULTILINE | re.IGNORECASE)
    position = " ".join(["position startpos moves", *moves])
    return "ongoing" not in run(QUADRIGA, "--variant", "reversi", position, "status")
