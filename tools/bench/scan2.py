"""Lets Scan 2.0, which speaks Hub 1, play in `quadriga match` as a Hub 2 engine with a move time.

Give it the path of Scan's program, which has `scan.ini` beside it.
"""

import shlex
import sys
from pathlib import Path

from uci import Engine


def start(path: str) -> Engine:
    program = Path(path).resolve()
    return Engine(str(program), "hub", folder=program.parent)


def think(scan: Engine, seconds: float) -> str:
    lines, _ = scan.ask(f"time {round(1000 * seconds)}\ngo", "move")
    scores = [int(line.split()[3]) for line in lines if line.startswith("info")]
    info = f"info score={scores[-1] / 100}\n" if scores else ""
    return f"{info}done move={lines[-1].split()[1]}"


def main() -> None:
    seconds = 1.0
    with start(sys.argv[1]) as scan:
        for line in sys.stdin:
            command, *words = shlex.split(line)
            fields = dict(word.split("=", 1) for word in words if "=" in word)
            match command:
                case "hub":
                    print("id name=Scan version=2.0\nwait", flush=True)
                case "init":
                    print(scan.ask("init", "ready")[0][-1], flush=True)
                case "ping":
                    print(scan.ask("ping", "pong")[0][-1], flush=True)
                case "new-game":
                    scan.send("new")
                case "pos":
                    scan.send(f"pos {fields['pos'][0].lower()}{fields['pos'][1:]}")
                    scan.send(*(f"move {move}" for move in fields.get("moves", "").split()))
                case "level":
                    seconds = float(fields["move-time"])
                case "go":
                    print(think(scan, seconds), flush=True)
                case "quit":
                    break


if __name__ == "__main__":
    main()
