"""Rates chess skill levels against Stockfish 15.1's own `UCI_Elo`, for `src/engine/skill.rs`.

Each level plays a batch of games, and then the next against a setting nearer to its rating so far.
A level that is too weak for any setting plays the level above it.
"""

import argparse
import re

from uci import run

LEAST, MOST = 1350, 2250
"""Stockfish's lowest setting, and the highest at which it still moves quickly."""
FIRST_RATED, LAST_RATED = 3, 10
"""The levels that play Stockfish."""

Batch = tuple[int, float, int]
"""The opponent's rating, the points scored, and the games."""


def points(quadriga: str, level: int, opponent: list[str], games: int, seed: int) -> float:
    match = [quadriga, "match", "--games", str(games), "--seed", str(seed), "--depth", "30"]
    match += ["--option", "Hash=4", "--resign", "1000", "4"]
    ours = ["--engine", "name=ours", f"option.Skill Level={level}"]
    output, _ = run([*match, *ours, "--engine", "name=theirs", *opponent])
    wins, draws = map(int, re.findall(r"ours vs theirs: \+(\d+) =(\d+)", output)[0])
    return wins + draws / 2


def stockfish(path: str, rating: int) -> list[str]:
    # A weakened Stockfish has chosen its move by this depth, whatever time it is given.
    depth = 1 + int(((rating - 1346.6) / 143.4) ** (1 / 0.806))
    limits = ["option.UCI_LimitStrength=true", f"option.UCI_Elo={rating}", f"depth={depth}"]
    return [f"cmd={path}", *limits]


def performance(batches: list[Batch]) -> int:
    """The rating that would be expected to score these points."""

    def surprise(rating: int) -> float:
        expected = sum(games / (1 + 10 ** ((other - rating) / 400)) for other, _, games in batches)
        return abs(expected - sum(points for _, points, _ in batches))

    return min(range(0, 3000, 10), key=surprise)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quadriga")
    parser.add_argument("stockfish")
    parser.add_argument("--games", type=int, default=20, help="in each batch")
    parser.add_argument("--batches", type=int, default=3)
    given = parser.parse_args()
    ratings: dict[int, int] = {}
    for level in [*range(FIRST_RATED, LAST_RATED + 1), *reversed(range(FIRST_RATED))]:
        batches: list[Batch] = []
        for batch in range(given.batches):
            if level < FIRST_RATED:
                rating, opponent = ratings[level + 1], [f"option.Skill Level={level + 1}"]
            else:
                rating = min(max(ratings.get(level, ratings.get(level - 1, 0)), LEAST), MOST)
                opponent = stockfish(given.stockfish, rating)
            scored = points(given.quadriga, level, opponent, given.games, 100 * level + batch)
            batches.append((rating, scored, given.games))
            ratings[level] = performance(batches)
        print(f"level {level}: {ratings[level]}, from {batches}", flush=True)
    # Higher up, the steps are smaller than the error, so neighbouring levels are averaged.
    table = [ratings[level] for level in range(FIRST_RATED + 1)]
    for level in range(FIRST_RATED + 1, LAST_RATED):
        table.append(round(sum(ratings[level + step] for step in (-1, 0, 1)) / 30) * 10)
    print(table)


if __name__ == "__main__":
    main()
