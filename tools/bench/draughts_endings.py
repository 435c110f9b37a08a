"""Counts how many won draughts endings Quadriga converts, against a defender that has databases."""

import argparse
import random
import re

from uci import Engine

PROVEN = 5000


def search(engine: Engine, game: str, nodes: int) -> tuple[str, bool]:
    """The best move, and whether it is known to win."""
    lines, _ = engine.ask(f"position fen {game}\ngo nodes {nodes}", "bestmove")
    unit, score = (re.findall(r"score (\w+) (-?\d+)", "\n".join(lines)) or [("cp", "0")])[-1]
    return lines[-1].split()[1], int(score) > (PROVEN if unit == "cp" else 0)


def won_ending(judge: Engine, material: str, squares: int, lots: random.Random) -> str:
    """A random position with no capture to make, in which White moves and wins."""
    while True:
        places = iter(lots.sample(range(6, squares - 4), len(material)))
        white, black = (
            ",".join(f"{piece.replace('m', '').upper()}{next(places)}" for piece in side)
            for side in material.split("-")
        )
        position = f"W:W{white}:B{black}"
        moves = judge.ask(f"position fen {position}\nmoves", "moves")[0][-1]
        if "x" not in moves and search(judge, position, 1)[1]:
            return position


def converts(attacker: Engine, defender: Engine, position: str, nodes: int) -> bool:
    game = f"{position} moves"
    attacker.send("ucinewgame")
    while True:
        for engine, limit in (attacker, nodes), (defender, 1):
            status = defender.ask(f"position fen {game}\nstatus", "status")[0][-1]
            if "ongoing" not in status:
                return "draw" not in status and engine is defender
            game += f" {search(engine, game, limit)[0]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quadriga")
    parser.add_argument("variant")
    parser.add_argument("tables", help="a folder of databases")
    parser.add_argument("material", nargs="+", help="kings and men, such as kkm-k")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--nodes", type=int, default=500_000, help="for each of the winner's moves")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    command, lots = (given.quadriga, "--variant", given.variant), random.Random(given.seed)
    squares = 50 if given.variant == "international" else 32
    with Engine(*command) as alone, Engine(*command) as aided:
        aided.configure(TablebasePath=given.tables)
        for material in given.material:
            endings = [won_ending(aided, material, squares, lots) for _ in range(given.count)]
            with_tables = sum(converts(aided, aided, ending, 1) for ending in endings)
            without = sum(converts(alone, aided, ending, given.nodes) for ending in endings)
            print(f"| {given.variant} | {material} | {with_tables} | {without} |", flush=True)


if __name__ == "__main__":
    main()
