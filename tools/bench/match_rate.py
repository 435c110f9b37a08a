"""Measures the chess games a second that `quadriga match` and fastchess play at depth 1.

Both runners get the same two engines and the same openings, and take turns. Every figure
includes the engines' own work.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple


class Trial(NamedTuple):
    """One match: its games, their plies, and the seconds it took."""

    games: int
    plies: int
    wall: float
    cpu: float


def run(command: list[str], folder: Path) -> tuple[str, float, float]:
    """Returns a command's output, its wall time, and its CPU time with its children's."""
    before, began = os.times(), time.perf_counter()
    done = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
    wall, after = time.perf_counter() - began, os.times()
    cpu = after.children_user + after.children_system
    return done.stdout, wall, cpu - before.children_user - before.children_system


def play_quadriga(arguments: argparse.Namespace, book: Path) -> Trial:
    """Plays the match under `quadriga match`, with its log."""
    log = book.with_name("games.jsonl")
    log.unlink(missing_ok=True)
    command = [arguments.quadriga, "match", "--depth", "1", "--json", "--log", str(log)]
    command += ["--games", str(arguments.games), "--concurrency", str(arguments.concurrency)]
    command += ["--openings", str(book), "--option", f"Hash={arguments.hash}"]
    for name in "ab":
        command += ["--engine", f"name={name}", f"cmd={arguments.engine}"]
    output, wall, cpu = run(command, book.parent)
    summary = json.loads(output)
    return Trial(summary["games"], round(summary["games"] * summary["mean_plies"]), wall, cpu)


def play_fastchess(arguments: argparse.Namespace, book: Path) -> Trial:
    """Plays the match under fastchess, with its barest PGN."""
    log = book.with_name("games.pgn")
    log.unlink(missing_ok=True)
    command = [arguments.fastchess, "-each", "depth=1", f"option.Hash={arguments.hash}"]
    command += ["-rounds", str(arguments.games // 2), "-repeat"]
    command += ["-concurrency", str(arguments.concurrency)]
    command += ["-openings", f"file={book}", "format=epd", "order=sequential"]
    command += ["-pgnout", f"file={log}", "notation=uci", "min=true"]
    for name in "ab":
        command += ["-engine", f"name={name}", f"cmd={arguments.engine}"]
    output, wall, cpu = run(command, book.parent)
    plies = len(re.findall(r"\b[a-h][1-8][a-h][1-8][qrbn]?\b", log.read_text()))
    return Trial(output.count("Finished game"), plies, wall, cpu)


def program(path: str) -> str:
    """A program's path, as it reads from any folder."""
    return str(Path(path).absolute())


def main() -> None:
    """Prints each runner's median over the trials, and their ratio."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quadriga", type=program)
    parser.add_argument("fastchess", type=program)
    parser.add_argument("--engine", type=program, help="both players (default: quadriga)")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--hash", type=int, default=16)
    parser.add_argument("--trials", type=int, default=3)
    arguments = parser.parse_args()
    arguments.engine = arguments.engine or arguments.quadriga

    runners = {"quadriga": play_quadriga, "fastchess": play_fastchess}
    trials: dict[str, list[Trial]] = {name: [] for name in runners}
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder, "openings.epd")
        output, _, _ = run([arguments.quadriga, f"genfens {arguments.games // 2}"], book.parent)
        book.write_text(output.replace("info string genfens ", ""))
        for _ in range(arguments.trials):
            for name, play in runners.items():
                trials[name].append(play(arguments, book))

    rates = {}
    for name, played in trials.items():
        rates[name] = statistics.median(trial.games / trial.wall for trial in played)
        cost = statistics.median(1e6 * trial.cpu / trial.plies for trial in played)
        print(
            f"{name:<10} {rates[name]:7.1f} games/s {cost:7.1f} CPU microseconds a ply"
            f" ({played[0].games} games, {played[0].plies} plies)"
        )
    print(f"ratio      {rates['quadriga'] / rates['fastchess']:7.2f}")


if __name__ == "__main__":
    main()
