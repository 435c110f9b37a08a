"""Measures Quadriga beside its peers: perft, search speed, latency, memory and threads.

A row appears for each peer whose path is given. Run it on an idle machine.
"""

import argparse
import re
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import scan2
from uci import Engine, run

KIWIPETE = "fen r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
ENDING = "fen 8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"
CHESS = [("start", "startpos", 7), ("middle game", KIWIPETE, 5), ("ending", ENDING, 7)]
FAMILIES = ["chess", "capablanca", "checkers", "international", "reversi", "filler"]

Count = tuple[int, float]
"""Leaves or nodes, and seconds."""


def leaves(output: str, seconds: float) -> Count:
    return int(re.findall(r"Nodes searched: (\d+)", output)[-1]), seconds


def uci_perft(path: str, variant: str, position: str, depth: int) -> Count:
    choose = "" if variant == "chess" else f"setoption name UCI_Variant value {variant}\n"
    return leaves(*run([path], f"{choose}position {position}\ngo perft {depth}\n"))


def program_perft(path: str, subject: str, depth: int) -> Count:
    return leaves(*run([path, subject, str(depth)]))


def edax_perft(path: str, depth: int) -> Count:
    """Edax counts every depth in turn, so its own time for the last is used."""
    output, _ = run([path], f"perft {depth}\n")
    row = re.findall(rf"^ *{depth}, *(\d+),.* (\d+):(\d+\.\d+),", output, re.MULTILINE)[-1]
    return int(row[0]), 60 * int(row[1]) + float(row[2])


def search(path: str, variant: str, positions: list[str], threads: int = 1) -> Count:
    with Engine(path) as engine:
        engine.configure(Hash=64, Threads=threads)
        if variant != "chess":
            engine.configure(UCI_Variant=variant)
        return sum(engine.nodes(position, 500) for position in positions), len(positions) / 2


def scan_search(path: str, positions: list[str]) -> Count:
    """The positions have no kings."""
    nodes, seconds = 0, 0.0
    with scan2.start(path) as scan:
        scan.ask("init", "ready")
        for position in positions:
            turn, *sides = position.removeprefix("fen ").lower().split(":")
            men = {square: side[0] for side in sides for square in side[1:].split(",")}
            board = "".join(men.get(str(square), "e") for square in range(1, 51))
            lines, _ = scan.ask(f"new\npos {turn}{board}\ntime 500\nanalyse", "move")
            words = lines[-2].split()
            nodes, seconds = nodes + int(words[4]), seconds + float(words[5])
    return nodes, seconds


def openings(quadriga: str, variant: str, count: int) -> list[str]:
    output, _ = run([quadriga, "--variant", variant, f"genfens {count} seed 77"])
    return [line.replace("info string genfens", "fen") for line in output.splitlines()]


def compare(
    job: str, ours: Callable[[], Count], peer: str, theirs: Callable[[], Count], repeats: int
) -> None:
    """Prints the best speed of each, over runs that alternate."""
    runs = [(ours(), theirs()) for _ in range(repeats)]
    if "perft" in job and runs[0][0][0] != runs[0][1][0]:
        raise SystemExit(f"{job}: the counts differ: {runs[0]}")
    own, other = (
        max(count / seconds for count, seconds in side) for side in zip(*runs, strict=True)
    )
    print(
        f"| {job} | {own / 1e6:.4g} | {peer} | {other / 1e6:.4g} | {own / other:.2f} |", flush=True
    )


def side_by_side(given: argparse.Namespace) -> None:
    print("| job | Quadriga, M/s | peer | peer, M/s | ratio |\n|---|---|---|---|---|")
    row, ours = partial(compare, repeats=given.repeats), partial(uci_perft, given.quadriga)
    for name, position, depth in CHESS:
        job, own = f"chess perft {depth}, {name}", partial(ours, "chess", position, depth)
        if given.stockfish:
            row(
                job, own, "Stockfish", partial(uci_perft, given.stockfish, "chess", position, depth)
            )
        if given.cozy:
            fen = position.removeprefix("fen ")
            row(job, own, "cozy-chess", partial(program_perft, given.cozy, fen, depth))
    if given.fairy_stockfish:
        theirs = partial(uci_perft, given.fairy_stockfish, "capablanca", "startpos", 5)
        row(
            "Capablanca perft 5",
            partial(ours, "capablanca", "startpos", 5),
            "Fairy-Stockfish",
            theirs,
        )
    for variant, depth in [("international", 11), ("checkers", 12)] if given.dctl else []:
        theirs = partial(program_perft, given.dctl, variant, depth)
        row(f"{variant} perft {depth}", partial(ours, variant, "startpos", depth), "dctl", theirs)
    if given.edax:
        theirs = partial(edax_perft, given.edax, 12)
        row("reversi perft 12", partial(ours, "reversi", "startpos", 12), "Edax", theirs)
    for variant, peer, path in [
        ("chess", "Stockfish", given.stockfish),
        ("capablanca", "Fairy-Stockfish", given.fairy_stockfish),
    ]:
        if path:
            positions = openings(given.quadriga, variant, 6)
            own = partial(search, given.quadriga, variant, positions)
            row(f"{variant} search", own, peer, partial(search, path, variant, positions))
    if given.scan:
        positions = openings(given.quadriga, "international", 6)
        own = partial(search, given.quadriga, "international", positions)
        row("international search", own, "Scan 2.0", partial(scan_search, given.scan, positions))


def start_up(quadriga: str, variant: str) -> float:
    start = time.perf_counter()
    with Engine(quadriga, "--variant", variant) as engine:
        engine.ask("uci", "uciok")
        return time.perf_counter() - start


def stop_delay(engine: Engine) -> float:
    engine.send("ucinewgame", "go infinite")
    time.sleep(0.03)
    return engine.ask("stop", "bestmove")[1]


def memory_beyond_hash(engine: Engine) -> float:
    """The peak resident size less the table, in MiB. It needs Linux."""
    engine.nodes("startpos", 1000)
    status = Path(f"/proc/{engine.process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024 - 64


def alone(quadriga: str) -> None:
    columns = ["`uciok`, ms", "`stop`, ms", "MiB beyond Hash", "M nodes/s", "two threads"]
    print(f"\n| variant | {' | '.join(columns)} |\n|{'---|' * 6}")
    for variant in FAMILIES:
        starts = [1000 * start_up(quadriga, variant) for _ in range(20)]
        with Engine(quadriga, "--variant", variant) as engine:
            engine.configure(Hash=64, Threads=2)
            stops = [1000 * stop_delay(engine) for _ in range(20)]
            memory = memory_beyond_hash(engine)
        positions = openings(quadriga, variant, 4)
        (one, seconds), (two, _) = (search(quadriga, variant, positions, n) for n in (1, 2))
        times = (f"{statistics.median(each):.1f} ({max(each):.1f})" for each in (starts, stops))
        speeds = f"{one / seconds / 1e6:.2f} | {two / one:.2f}x"
        print(f"| {variant} | {' | '.join(times)} | {memory:.0f} | {speeds} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quadriga")
    parser.add_argument("--stockfish")
    parser.add_argument("--fairy-stockfish")
    parser.add_argument("--edax")
    parser.add_argument("--scan", help="Scan 2.0, with `scan.ini` beside it")
    counts = "and prints `Nodes searched: N`"
    parser.add_argument("--cozy", help=f"takes a FEN or `startpos`, and a depth, {counts}")
    parser.add_argument("--dctl", help=f"takes a variant and a depth, {counts}")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--peers-only", action="store_true", help="skip the second table")
    given = parser.parse_args()
    side_by_side(given)
    if not given.peers_only:
        alone(given.quadriga)


if __name__ == "__main__":
    main()
