"""Prints openings in which one side is clearly better but not yet winning, for `--openings`."""

import argparse
import re

from uci import Engine

JUDGING_NODES = 100_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quadriga")
    parser.add_argument("variant")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--lead", type=int, nargs=2, default=(25, 60), metavar=("LEAST", "MOST"))
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    command = given.quadriga, "--variant", given.variant
    with Engine(*command) as dealer, Engine(*command) as judge:
        dealer.send(f"genfens {50 * given.count} seed {given.seed}")
        for _ in range(given.count):
            lead = -1
            while not given.lead[0] <= lead <= given.lead[1]:
                position = dealer.until("info string genfens")[-1].split(maxsplit=3)[3]
                lines, _ = judge.ask(
                    f"position fen {position}\ngo nodes {JUDGING_NODES}", "bestmove"
                )
                scores = re.findall(r"score cp -?(\d+)", "\n".join(lines))
                lead = int(scores[-1]) if scores else -1
            print(position)


if __name__ == "__main__":
    main()
