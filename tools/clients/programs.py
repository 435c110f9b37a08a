"""Finds the programs that the client tests run."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
QUADRIGA = str(Path(os.environ.get("QUADRIGA", ROOT / "target/release/quadriga")).resolve())
# Only a hang takes this many seconds.
PATIENCE = 300


def program(name: str) -> str:
    """The path of an installed program. The test is skipped if there is none."""
    path = shutil.which(name) or shutil.which(name, path="/usr/games")
    if path is None:
        pytest.skip(f"{name} is not on the PATH")
    return path


def checkout(variable: str) -> Path:
    """The folder that an environment variable names. The test is skipped if it is unset."""
    if variable not in os.environ:
        pytest.skip(f"{variable} does not name a checkout")
    return Path(os.environ[variable])


def run(*command: str | Path, folder: Path | None = None) -> str:
    """Runs a command that must succeed, and returns what it printed on both streams."""
    done = subprocess.run(
        command, cwd=folder, timeout=PATIENCE, text=True, capture_output=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


@contextmanager
def screen() -> Iterator[str]:
    """A virtual X display, by its name."""
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1200x900x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()
