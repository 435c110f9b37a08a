"""Times exact reversi solves beside Edax's, on FFO endings or on fresh positions.

Each program solves the whole set in one process. One-thread times are CPU times and include
starting it. Times for several threads are by the clock, so they need an idle machine.
"""

import argparse
import re
import tempfile
import time
from pathlib import Path

from uci import Engine, run

FRESH_EMPTIES = range(20, 25)
HASH_MEBIBYTES = 128


def ffo(table: Path, first: int, last: int) -> dict[str, int | None]:
    """Positions and their margins, from rows of number, position, empty squares and margin."""
    rows = [line.split("\t") for line in table.read_text().splitlines() if line[:1].isdigit()]
    return {row[1]: int(row[3]) for row in rows if first <= int(row[0]) <= last}


def fresh(quadriga: str, count: int, seed: int) -> dict[str, int | None]:
    """Positions from quick games after level openings."""
    positions: dict[str, int | None] = {}
    with Engine(quadriga, "--variant", "reversi") as engine:
        engine.send(f"genfens {2 * count} seed {seed}")
        lines = [engine.until("info string genfens")[-1] for _ in range(2 * count)]
        for line in lines:
            position = line.removeprefix("info string genfens ")
            engine.send(f"position fen {position}")
            empties = FRESH_EMPTIES[len(positions) % len(FRESH_EMPTIES)]
            while position.count("-") > empties:
                move = engine.ask("go depth 4", "bestmove")[0][-1].split()[1]
                if move == "(none)":
                    break
                position = engine.ask(f"play {move}\nfen", "fen")[0][-1].removeprefix("fen ")
            else:
                positions[position] = None
            if len(positions) == count:
                break
    return positions


def solve(quadriga: str, positions: list[str], threads: int) -> tuple[list[int], int, float, float]:
    """The margins, the nodes, the CPU time and the clock time."""
    script = f"setoption name Hash value {HASH_MEBIBYTES}\nsetoption name Threads value {threads}\n"
    script += "".join(f"position fen {position}\ngo solve\n" for position in positions)
    start = time.perf_counter()
    output, seconds = run([quadriga, "--variant", "reversi"], script)
    clock = time.perf_counter() - start
    searches = output.split("bestmove")[:-1]
    nodes = sum(int(re.findall(r" nodes (\d+)", search)[-1]) for search in searches)
    margins = [int(margin) for margin in re.findall(r"info string exact (\S+)", output)]
    return margins, nodes, seconds, clock


def solve_with_edax(edax: str, positions: list[str]) -> tuple[list[int], int, float]:
    with tempfile.TemporaryDirectory() as folder:
        problems = Path(folder, "problems.obf")
        problems.write_text("".join(f"{position};\n" for position in positions))
        output, seconds = run([edax, "-n", "1", "-l", "60", "-solve", str(problems)])
    margins = re.findall(r"^ *\d+\| *\d+ +([-+]\d+) ", output, re.MULTILINE)
    return list(map(int, margins)), int(re.findall(r"(\d+) nodes in", output)[-1]), seconds


def check(name: str, margins: list[int], expected: dict[str, int | None]) -> None:
    """Stops at a wrong margin. Where none is known, the first one found stands."""
    for position, margin in zip(expected, margins, strict=True):
        if expected[position] not in (None, margin):
            raise SystemExit(f"{name} gives {margin}, not {expected[position]}: {position}")
        expected[position] = margin


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quadriga")
    parser.add_argument("--edax", help="a command that starts Edax with its weights")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--ffo", type=Path, metavar="TSV", help="the table of FFO endings")
    source.add_argument("--fresh", type=int, metavar="N", help="N positions with 20 to 24 empty")
    parser.add_argument("--numbers", type=int, nargs=2, default=(40, 49), metavar=("FROM", "TO"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1, help="also time this many threads")
    given = parser.parse_args()
    if given.ffo:
        expected = ffo(given.ffo, *given.numbers)
    else:
        expected = fresh(given.quadriga, given.fresh, given.seed)

    margins, nodes, own, clock = solve(given.quadriga, list(expected), 1)
    check("Quadriga", margins, expected)
    print(f"Quadriga: {len(margins)} positions, {nodes / 1e6:.0f} M nodes, {own:.2f} s", flush=True)
    if given.edax:
        margins, nodes, other = solve_with_edax(given.edax, list(expected))
        check("Edax", margins, expected)
        print(f"Edax: {nodes / 1e6:.0f} M nodes, {other:.2f} s; {other / own:.2f} times Quadriga's")
    if given.threads > 1:
        margins, nodes, seconds, shared = solve(given.quadriga, list(expected), given.threads)
        check(f"{given.threads} threads", margins, expected)
        work = f"{nodes / 1e6:.0f} M nodes, {seconds:.2f} s of CPU, {shared:.2f} s by the clock"
        print(f"{given.threads} threads: {work}; {clock / shared:.2f} times as fast as one")


if __name__ == "__main__":
    main()
