"""A small UCI client for the benchmarks."""

import re
import resource
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType
from typing import Self


class Engine:
    """A running engine."""

    def __init__(self, *command: str, folder: Path | None = None) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1, cwd=folder
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        self.process.kill()
        self.process.communicate()

    def send(self, *lines: str) -> None:
        assert self.process.stdin
        self.process.stdin.write("".join(f"{line}\n" for line in lines))

    def until(self, prefix: str) -> list[str]:
        """The lines up to and including the first that starts with `prefix`."""
        assert self.process.stdout
        lines: list[str] = []
        for line in self.process.stdout:
            lines.append(line.rstrip())
            if line.startswith(prefix):
                return lines
        raise EOFError(f"{self.process.args!r} ended before {prefix!r}: {lines[-3:]}")

    def ask(self, command: str, prefix: str) -> tuple[list[str], float]:
        """The reply to a command, and the seconds that it took."""
        start = time.perf_counter()
        self.send(command)
        return self.until(prefix), time.perf_counter() - start

    def configure(self, **options: object) -> None:
        self.send(*(f"setoption name {name} value {value}" for name, value in options.items()))
        self.ask("isready", "readyok")

    def nodes(self, position: str, milliseconds: int) -> int:
        """The nodes of a fresh search."""
        self.send("ucinewgame", f"position {position}")
        self.ask("isready", "readyok")
        lines, _ = self.ask(f"go movetime {milliseconds}", "bestmove")
        nodes, taken = re.findall(r" nodes (\d+) .*time (\d+)", "\n".join(lines))[-1]
        return int(nodes) * milliseconds // max(int(taken), 1)


def run(command: Sequence[str], script: str = "") -> tuple[str, float]:
    """A program's output, and the CPU seconds that it used."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    done = subprocess.run(command, input=script, stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout, used() - before
