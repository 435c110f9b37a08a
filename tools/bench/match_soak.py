"""Plays many games in every family, and shows forfeits and how memory grows. It needs Linux.

Memory is the resident size of the runner, and of it and its children, once a tenth of a match's
games are over and again near its end.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

VARIANTS = ["chess", "international", "reversi", "filler"]


def resident(pid: int) -> int:
    """A process's resident memory in KiB."""
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0])


def memory(pid: int) -> str:
    """The resident memory of a process, and of it and its children, in MiB."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for path in lists for child in path.read_text().split()]
    own = resident(pid)
    return f"{own / 1024:.1f}/{(own + sum(map(resident, children))) / 1024:.1f}"


def soak(quadriga: str, variant: str, games: int) -> int:
    """Plays one match, prints a line about it, and returns its forfeits."""
    command = [quadriga, "match", "--variant", variant, "--games", str(games), "--json"]
    command += ["--option", "Hash=1", "--engine", "depth=1", "--engine", "proto=ugi", "depth=2"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True) as runner:
        assert runner.stdout is not None
        assert runner.stderr is not None
        marks = (games // 10, games * 19 // 20)
        sizes = [memory(runner.pid) for game, _ in enumerate(runner.stderr) if game in marks]
        summary = json.load(runner.stdout)
    forfeits: int = sum(engine["forfeits"] for engine in summary["engines"])
    print(f"{variant:<14} {summary['games']} games, {forfeits} forfeits,", end=" ")
    print(f"{summary['repeats']} repeats, MiB {' then '.join(sizes)}", flush=True)
    return forfeits + games - int(summary["games"])


def main() -> None:
    """Exits with 1 if any game was forfeited or not played."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quadriga")
    parser.add_argument("variants", nargs="*", default=VARIANTS)
    parser.add_argument("--games", type=int, default=2500, help="for each variant")
    arguments = parser.parse_args()
    faults = [soak(arguments.quadriga, name, arguments.games) for name in arguments.variants]
    sys.exit(any(faults))


if __name__ == "__main__":
    main()
