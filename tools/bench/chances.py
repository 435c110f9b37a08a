"""Fits the curve behind `UCI_ShowWDL` to the engine's own games, for `src/engine/report.rs`.

The chance of winning with a lead is 1 / (1 + exp((even odds - lead) / spread)).
"""

import argparse
import math
import re
from collections import Counter
from itertools import product

from uci import Engine

LARGEST_LEAD = 600
"""A game is over once both sides have seen such a lead."""

Tally = Counter[tuple[int, int]]
"""How often each lead came before each result for the mover: 1, 0 or -1."""


def play(engine: Engine, opening: str, nodes: int) -> Tally:
    engine.send("ucinewgame", f"position fen {opening}")
    leads: list[int] = []
    while (status := engine.ask("status", "status")[0][-1].split())[2] == "ongoing":
        lines, _ = engine.ask(f"go nodes {nodes}", "bestmove")
        kind, number = re.findall(r"score (cp|mate) (-?\d+)", "\n".join(lines))[-1]
        leads.append(int(number) * (1 if kind == "cp" else LARGEST_LEAD))
        if len(leads) > 1 and min(leads[-1], -leads[-2]) >= LARGEST_LEAD:
            break
        engine.send(f"play {lines[-1].split()[1]}")
    # The last to search either resigned the other side or gave mate.
    last = 0 if status[2] == "draw" else 1
    results = (last * (-1) ** back for back in range(len(leads)))
    return Counter(zip((round(lead, -1) for lead in reversed(leads)), results, strict=True))


def cost(tally: Tally, even_odds: int, spread: int) -> float:
    total = 0.0
    for (lead, result), count in tally.items():
        if abs(lead) < LARGEST_LEAD:
            win, loss = (1 / (1 + math.exp((even_odds - side * lead) / spread)) for side in (1, -1))
            total -= count * math.log([1 - win - loss, win, loss][result])
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quadriga")
    parser.add_argument("--variant", default="chess")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--nodes", type=int, default=10_000)
    given = parser.parse_args()
    tally: Tally = Counter()
    with Engine(given.quadriga, "--variant", given.variant) as engine:
        engine.send(f"genfens {given.games} seed 1")
        lines = [engine.until("info string genfens")[-1] for _ in range(given.games)]
        for line in lines:
            tally += play(engine, line.removeprefix("info string genfens "), given.nodes)
    best = min(product(range(5, 300, 5), range(30, 200, 5)), key=lambda pair: cost(tally, *pair))
    print(f"{tally.total()} positions: even odds {best[0]}, spread {best[1]}")


if __name__ == "__main__":
    main()
