"""Compares each section of a variants.ini with Fairy-Stockfish, move by move.

A section either is refused with a reason, or gives the same perft from its start and from every
few positions of seeded random games, which are played to their end. Exits with 1 on a difference.
"""

import argparse
import random
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from uci import Engine

EMBEDDED = Path(__file__).parents[2] / "src/games/fairy"
NOT_IN_PEER = {"unicorn", "mini6x6", "kingcapture", "chess960", "fischerandom", "caparandom"}
MOVE = re.compile(r"([a-l])(\d+)([a-l])(\d+)([a-z]?)")
LONGEST_GAME = 300


def section_names(text: str) -> list[str]:
    return re.findall(r"^\[([^:\]]+)", text, re.MULTILINE)


def divide(engine: Engine, position: str, depth: int) -> dict[str, int]:
    """The leaves below each move."""
    lines, _ = engine.ask(f"position {position}\ngo perft {depth}", "Nodes searched")
    counts = re.findall(r"^(\S+): (\d+)$", "\n".join(lines), re.MULTILINE)
    return {move: int(count) for move, count in counts}


def letter_on(fen: str, file: str, rank: str) -> str:
    row = fen.split()[0].split("/")[-int(rank)]
    return re.sub(r"\d+", lambda run: "." * int(run[0]), row)[ord(file) - ord("a")].lower()


def kind_of(move: str, fen: str) -> str:
    """What a move is, as far as its text shows."""
    parts = MOVE.fullmatch(move)
    assert parts, move
    file, rank, to_file, to_rank, promotion = parts.groups()
    letter = letter_on(fen, file, rank)
    sideways = rank == to_rank and abs(ord(file) - ord(to_file)) > 1
    if letter == "k" and sideways and fen.split()[2] != "-":
        return "castlings"
    return "promotions" if promotion else letter


def random_game(ours: Engine, generator: random.Random) -> Iterator[tuple[str, str]]:
    """Every few positions and the last, each as a move list and as a FEN."""
    played: list[str] = []
    command = "position startpos"
    while len(played) < LONGEST_GAME:
        lines, _ = ours.ask(f"{command}\nfen\nmoves", "moves")
        fen, moves = lines[-2].removeprefix("fen "), sorted(lines[-1].split()[1:])
        if not moves or generator.random() < 0.25:
            yield f"startpos moves {' '.join(played)}", fen
        if not moves:
            return
        # Kings and rooks tend to wait, so that castling comes about.
        weights = [0.05 if len(played) < 60 and kind_of(m, fen) in "kr" else 1 for m in moves]
        played += generator.choices(moves, weights)
        command = f"play {played[-1]}"


def difference(
    ours: Engine, again: Engine, peer: Engine, games: int, seen: Counter[str]
) -> str | None:
    """The first position of the current variant where the engines disagree."""
    if divide(again, "startpos", 4) != divide(peer, "startpos", 4):
        return "perft 4 from the start"
    for seed in range(games):
        for position, fen in random_game(ours, random.Random(seed)):
            expected, found = divide(peer, position, 2), divide(again, f"fen {fen}", 2)
            if found != expected:
                return f"{fen}: {sorted(found.items() ^ expected.items())[:6]}"
            seen.update(["positions", *(kind_of(move, fen) for move in found)])
            seen["endings"] += not found
    return None


def compare(quadriga: str, peer_path: str, file: Path, games: int) -> int:
    """Prints a line for each section, and returns how many differ."""
    seen: Counter[str] = Counter()
    with Engine(quadriga) as ours, Engine(quadriga) as again, Engine(peer_path) as peer:
        for engine in (ours, again, peer):
            engine.configure(Hash=1, VariantPath=file)
        for name in section_names(file.read_text(encoding="utf-8")):
            lines, _ = ours.ask(f"setoption name UCI_Variant value {name}\nisready", "readyok")
            if len(lines) > 1:
                verdict, detail = "refused", lines[0].partition("refused: ")[2]
            else:
                again.configure(UCI_Variant=name)
                peer.configure(UCI_Variant=name)
                detail = difference(ours, again, peer, games, seen) or ""
                verdict = "differ" if detail else "agree"
            seen[verdict] += 1
            print(f"{name}\t{verdict}\t{detail}", flush=True)
    totals = ["agree", "refused", "differ", "positions", "promotions", "castlings", "endings"]
    print(", ".join(f"{seen[total]} {total}" for total in totals))
    return seen["differ"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quadriga")
    parser.add_argument("fairy_stockfish", help="a build for large boards")
    parser.add_argument("file", nargs="?", type=Path, help="by default, the embedded parents")
    parser.add_argument("--games", type=int, default=4, help="for each section")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        parents = Path(folder) / "parents.ini"
        embedded = "".join(path.read_text() for path in sorted(EMBEDDED.glob("*.ini")))
        names = [name for name in section_names(embedded) if name not in NOT_IN_PEER]
        parents.write_text("".join(f"[like-{name}:{name}]\n\n" for name in names))
        file = given.file or parents
        sys.exit(compare(given.quadriga, given.fairy_stockfish, file, given.games) > 0)


if __name__ == "__main__":
    main()
