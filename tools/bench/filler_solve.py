"""Times Filler: exact solves of fresh 8x7 boards beside filler-algo's, and a node on two sizes.

The peer is a program that takes a position's text, solves it with filler-algo's search and exits.
All times are CPU times, and include starting the program.
"""

import argparse
import re

from uci import Engine, run

NODES = 300_000
BOARDS = 4
# Where a search begins, as the share of the board that greedy play has taken.
STAGES = (0.0, 0.1, 0.3)


def solve(quadriga: str, peer: str, boards: int, seed: int) -> None:
    """Alternates the two solvers, each with a new process for every board."""
    command = [quadriga, "--variant", "filler8x7"]
    times: list[tuple[float, float]] = []
    for board in range(seed, seed + boards):
        output, own = run(command, f"setoption name Seed value {board}\nfen\ngo solve\n")
        if "info string exact" not in output:
            raise SystemExit(f"seed {board} was not solved: {output}")
        _, other = run([peer, re.findall(r"^fen (\S+ \S+)", output)[0]])
        times.append((own, other))
    print("| solver | mean ms | worst ms |\n|---|---|---|")
    for name, side in zip(("quadriga", "filler-algo"), zip(*times, strict=True), strict=True):
        print(f"| {name} | {1e3 * sum(side) / boards:.1f} | {1e3 * max(side):.0f} |")
    ratio = sum(other for _, other in times) / sum(own for own, _ in times)
    print(f"\n{ratio:.1f} times as fast over {boards} boards\n", flush=True)


def stages(command: list[str], side: int, seed: int) -> list[str]:
    """Positions from a greedy game on a square board."""
    options = {"FillerWidth": side, "FillerHeight": side, "Seed": seed, "Strategy": "greedy"}
    with Engine(*command) as engine:
        engine.configure(**options)
        positions: list[str] = []
        while len(positions) < len(STAGES):
            status = engine.ask("status", "status")[0][-1]
            taken = sum(map(int, re.findall(r"count (\d+)", status)))
            if taken >= STAGES[len(positions)] * side * side:
                positions.append(engine.ask("fen", "fen")[0][-1])
            move = engine.ask("go depth 1", "bestmove")[0][-1].split()[1]
            engine.send(f"play {move}")
        return positions


def node_seconds(quadriga: str, side: int, seed: int) -> float:
    command = [quadriga, "--variant", "filler"]
    seeds = range(seed, seed + BOARDS)
    positions = [position for board in seeds for position in stages(command, side, board)]
    script = "".join(f"position {position}\ngo nodes {NODES}\n" for position in positions)
    output, seconds = run(command, script)
    searches = output.split("bestmove")[:-1]
    return seconds / sum(int(re.findall(r" nodes (\d+)", search)[-1]) for search in searches)


def scale(quadriga: str, seed: int) -> None:
    small, large = (node_seconds(quadriga, side, seed) for side in (21, 64))
    print(f"A node takes {1e9 * small:.0f} ns on 21x21 and {1e9 * large:.0f} ns on 64x64:")
    print(f"{large / small:.1f} times as long, for {64**2 / 21**2:.1f} times the cells")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quadriga", help="the release binary")
    parser.add_argument("--peer", help="filler-algo's solver; without it only nodes are timed")
    parser.add_argument("--boards", type=int, default=100, help="how many boards to solve")
    parser.add_argument("--seed", type=int, default=5000, help="the first board's seed")
    arguments = parser.parse_args()
    if arguments.peer:
        solve(arguments.quadriga, arguments.peer, arguments.boards, arguments.seed)
    scale(arguments.quadriga, arguments.seed)


if __name__ == "__main__":
    main()
