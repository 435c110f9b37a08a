"""Times every feature through the interface that users call, on seeded random inputs.

Jobs that grow with their input run at two sizes. Run it on an idle machine, under Linux.
"""

import argparse
import json
import os
import random
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from uci import Engine, run

GAME_FILES = {"chess": "pgn", "international": "pdn", "reversi": "ggf", "filler8x7": "txt"}
DIALECTS = {
    "UCI": ("uci", "position startpos moves e2e4\ngo depth 1", "bestmove"),
    "UGI": ("ugi", "position startpos moves e2e4\ngo depth 1", "bestmove"),
    "Hub": ("hub", 'pos start moves="32-28"\nlevel depth=1\ngo think', "done"),
    "NBoard": ("nboard 2\nset depth 1", "set game (;GM[Othello]B[f5];)\ngo", "==="),
    "GTP": ("quadriga-limit depth 1", "1 play b f5\n2 undo\n3 reg_genmove b", "=3"),
}
"""Each one's greeting, the lines that ask for a move, and how its answer starts."""
SAMPLE = 1000
"""The different games in a file. A larger file repeats them."""

Cost = tuple[float, float]
"""Seconds, and peak MiB."""


def cost(*command: object) -> Cost:
    """The CPU time and memory of a program."""
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(list(map(str, command)), stdout=quiet, stderr=quiet)
    # The system's own figure would start from this script's size.
    peak = 0.0
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        peak = max(peak, peak_memory(process.pid))
        time.sleep(0.002)
    process.returncode = ended[1]
    if process.returncode:
        raise SystemExit(f"{command} failed")
    return ended[2].ru_utime + ended[2].ru_stime, peak


def peak_memory(pid: int) -> float:
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def round_trip(engine: Engine, lines: str, answer: str, repeats: int) -> float:
    """The median time from sending some lines to their answer."""
    return sorted(engine.ask(lines, answer)[1] for _ in range(repeats))[repeats // 2]


def random_game(engine: Engine, plies: int, lots: random.Random) -> list[str]:
    """A game that steps back from every ending, until it is long enough."""
    engine.send("position startpos")
    game: list[str] = []
    while (moves := engine.ask("moves", "moves")[0][-1].split()[1:]) == [] or len(game) < plies:
        if moves:
            game.append(lots.choice(moves))
            engine.send(f"play {game[-1]}")
        else:
            steps = min(len(game), lots.randint(1, 12))
            engine.send(*["undo"] * steps)
            del game[-steps:]
    return game


def switch_to(engine: Engine, variant: str) -> float:
    """The time from another variant to a move in this one."""
    choice = "setoption name UCI_Variant value {}\ngo depth 1"
    engine.ask(choice.format("checkers" if variant == "chess" else "chess"), "bestmove")
    return engine.ask(choice.format(variant), "bestmove")[1]


def perft_rate(engine: Engine) -> float:
    for depth in range(1, 30):
        lines, seconds = engine.ask(f"go perft {depth}", "Nodes searched")
        if seconds > 0.04:
            break
    return int(lines[-1].split()[-1]) / seconds


def bench(quadriga: str, variant: str, level: str) -> tuple[int, int]:
    """The nodes and speed of a shallow bench."""
    output, _ = run([quadriga, "bench", "--depth", "7", "--variant", variant, "--vector", level])
    nodes, speed = re.findall(r"(\d+) nodes (\d+) nps", output)[-1]
    return int(nodes), int(speed)


def variants(given: argparse.Namespace) -> Iterator[str]:
    yield "| variant | first move, ms | switch, ms | `moves`, µs | perft, M/s | search, M/s |"
    yield "|---|---|---|---|---|---|"
    for line in run([given.quadriga, "variants"])[0].splitlines():
        variant, start = line.split()[0], time.perf_counter()
        with Engine(given.quadriga, "--variant", variant, "--vector", given.vector) as engine:
            engine.ask("go depth 1", "bestmove")
            first = time.perf_counter() - start
            switch = sorted(switch_to(engine, variant) for _ in range(5))[2]
            game = random_game(engine, 6, random.Random(given.seed))
            moves, perft = round_trip(engine, "moves", "moves", 500), perft_rate(engine)
            search = engine.nodes(f"startpos moves {' '.join(game)}", 250) * 4
        times = f"{first * 1e3:.1f} | {switch * 1e3:.1f} | {moves * 1e6:.0f}"
        yield f"| {variant} | {times} | {perft / 1e6:.0f} | {search / 1e6:.2f} |"


def levels(given: argparse.Namespace) -> Iterator[str]:
    yield f"| `bench --depth 7` | nodes | {given.vector}, M/s | portable, M/s |\n|---|---|---|---|"
    for variant in ["chess", "capablanca", "shako", "international", "reversi", "filler"]:
        (nodes, fast), (again, slow) = (
            bench(given.quadriga, variant, level) for level in (given.vector, "portable")
        )
        if nodes != again:
            raise SystemExit(f"{variant}: {nodes} nodes, but {again} at the portable level")
        yield f"| {variant} | {nodes} | {fast / 1e6:.2f} | {slow / 1e6:.2f} |"


def dialects(given: argparse.Namespace) -> Iterator[str]:
    yield "| dialect | a position and a one-ply search, µs |\n|---|---|"
    for name, (greeting, question, answer) in DIALECTS.items():
        with Engine(given.quadriga) as engine:
            engine.send(greeting)
            yield f"| {name} | {round_trip(engine, question, answer, 1000) * 1e6:.0f} |"


def growth(job: str, sizes: list[int], measure: Callable[[int], Cost]) -> str:
    costs = [(size, *measure(size)) for size in sizes]
    cells = (f"{size:,}: {seconds * 1e3:,.1f} ms, {peak:.0f} MiB" for size, seconds, peak in costs)
    return f"| {job} | {' | '.join(cells)} |"


def long_games(given: argparse.Namespace) -> Iterator[str]:
    yield "| plies | | | |\n|---|---|---|---|"
    for variant in ["chess", "shako", "international"]:
        with Engine(given.quadriga, "--variant", variant) as engine:
            game = random_game(engine, 10_000, random.Random(given.seed))

            def ask(plies: int, question: str, answer: str, game: list[str] = game) -> Cost:
                lines = f"position startpos moves {' '.join(game[:plies])}\n{question}"
                return round_trip(engine, lines, answer, 5), peak_memory(engine.process.pid)

            sizes = [100, 1000, 10_000]
            yield growth(f"{variant} `position`", sizes, lambda n: ask(n, "go depth 1", "bestmove"))
            yield growth(f"{variant} `state`", sizes, lambda n: ask(n, "state", "{"))


def files(given: argparse.Namespace) -> Iterator[str]:
    yield "| games | | | |\n|---|---|---|---|"
    with tempfile.TemporaryDirectory() as folder:
        for variant, extension in GAME_FILES.items():
            yield from game_file(given, variant, Path(folder, f"games.{extension}"))


def game_file(given: argparse.Namespace, variant: str, path: Path) -> Iterator[str]:
    log = path.with_name(f"{variant}.jsonl")
    match = [given.quadriga, "match", "--variant", variant, "--seed", given.seed, "--games", SAMPLE]
    match += ["--depth", 1, "--max-moves", 40, "--option", "Strategy=random", "--engine"]
    cost(*match, "--engine", "--log", log, "--export", path)
    text = path.read_text()
    opening = text[: text.index("[", 1) if text.startswith("(;") else text.index(" ")]
    games = [opening + game for game in text.split(opening)[1:]]

    def with_games(count: int, *arguments: object) -> Cost:
        with path.open("w") as file:
            file.writelines(games[number % SAMPLE] for number in range(count))
        return cost(given.quadriga, *arguments)

    sizes, name = [100, given.games // 10, given.games], path.suffix
    yield growth(f"`load` the last, {name}", sizes, lambda n: with_games(n, f"load {path} {n}"))
    review = ["analyse", path, "--depth", 1, "--concurrency", 1]
    yield growth(f"`analyse --depth 1`, {name}", sizes, lambda n: with_games(n, *review))
    if variant == "chess":
        yield growth("`report`", [10 * size for size in sizes], lambda n: report(given, log, n))


def report(given: argparse.Namespace, sample: Path, count: int) -> Cost:
    entries = [json.loads(line) | {"game": 0} for line in sample.read_text().splitlines()]
    lines = [json.dumps(entry, separators=(",", ":")).split('"game":0') for entry in entries]
    log = sample.with_name("large.jsonl")
    with log.open("w") as file:
        file.writelines(f'"game":{n + 1}'.join(lines[n % SAMPLE]) + "\n" for n in range(count))
    return cost(given.quadriga, "report", log)


TABLES = {table.__name__: table for table in (variants, levels, dialects, long_games, files)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quadriga")
    parser.add_argument("--only", nargs="+", choices=TABLES, default=TABLES)
    parser.add_argument("--vector", default="avx2", help="the level to time")
    parser.add_argument("--games", type=int, default=100_000, help="in the largest file")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    for name in given.only:
        for line in TABLES[name](given):
            print(line, flush=True)
        print()


if __name__ == "__main__":
    main()
