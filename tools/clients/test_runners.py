"""Other match runners: cutegames plays UGI matches, and fastchess checks our statistics."""

import json
import math
import re

import pytest
from programs import QUADRIGA, program, run

FASTCHESS_REPORT = re.compile(
    r"Elo: (\S+) \+/- (\S+), nElo: (\S+) \+/- (\S+)\s.*?"
    r"Ptnml\(0-2\): (\[.*?\]).*?LLR: (\S+) ",
    re.DOTALL,
)


def openings(folder, variant, count):
    path = folder / "openings.epd"
    lines = run(QUADRIGA, "--variant", variant, f"genfens {count} seed 1")
    path.write_text(lines.replace("info string genfens ", ""))
    return path


@pytest.mark.parametrize("variant", ["chess", "capablanca", "international", "reversi", "filler"])
@pytest.mark.parametrize(
    "control", [{"type": "depth", "ply": 2}, {"type": "clock", "time": 2000, "increment": 10}]
)
def test_cutegames_plays_a_whole_match(tmp_path, variant, control):
    engine = {"protocol": "UGI", "path": QUADRIGA}
    options = {"UCI_Variant": variant}
    settings = {
        "game": "generic",
        "games": 4 if control["type"] == "depth" else 2,
        "protocol": {"askturn": True, "gameover": "both"},
        "openings": {"path": str(openings(tmp_path, variant, 2)), "repeat": True},
        "timecontrol": control,
        "engines": [
            {**engine, "name": "search", "options": options},
            {**engine, "name": "random", "options": {**options, "Strategy": "random"}},
        ],
    }
    (tmp_path / "settings.json").write_text(json.dumps(settings))
    output = run(program("cutegames"), "--settings", "settings.json", folder=tmp_path)
    wins, losses, draws = re.findall(r"search vs random: (\d+) - (\d+) - (\d+)", output)[-1]
    assert (int(wins) + int(draws), int(losses)) == (settings["games"], 0), output
    assert int(wins) > int(draws), output


def report(folder, pairs, model):
    """Our summary of a log that has these pentanomial counts."""
    points = [total for total, count in enumerate(pairs) for _ in range(count)]
    terms = {"engines": ["a", "b"], "sides": ["White", "Black"], "settings": {}}
    shared = {"version": 1, "variant": "chess", "reason": "", "start": "", "opening_plies": 0}
    results = ["p2win", "draw", "p1win"]
    with (folder / "games.jsonl").open("w") as log:
        for pair, total in enumerate(points):
            both = [("a", "b", results[total // 2]), ("b", "a", results[2 - (total + 1) // 2])]
            for game, (p1, p2, result) in enumerate(both, 2 * pair + 1):
                own = {"game": game, "p1": p1, "p2": p2, "result": result}
                print(json.dumps({**shared, **own, "moves": [], "terms": terms}), file=log)
    test = ["--sprt", "-3", "12", "--sprt-model", model]
    return json.loads(run(QUADRIGA, "report", "--json", *test, folder / "games.jsonl"))


@pytest.mark.parametrize("model", ["normalized", "logistic"])
def test_elo_and_llr_agree_with_fastchess(tmp_path, model):
    command = [program("fastchess"), "-rounds", "100", "-repeat", "-ratinginterval", "1"]
    command += ["-engine", f"cmd={QUADRIGA}", "name=a", "nodes=150"]
    command += ["-engine", f"cmd={QUADRIGA}", "name=b", "nodes=100", "-each", "option.Hash=1"]
    command += ["-openings", f"file={openings(tmp_path, 'chess', 100)}", "format=epd"]
    command += ["-sprt", "elo0=-3", "elo1=12", "alpha=1e-9", "beta=1e-9", f"model={model}"]
    reports = FASTCHESS_REPORT.findall(run(*command, folder=tmp_path))
    assert len(reports) >= 100
    for *estimates, pairs, llr in reports:
        ours = report(tmp_path, json.loads(pairs), model)
        first = ours["engines"][0]
        assert first["pentanomial"] == json.loads(pairs)
        found = [first[scale][part] for scale in ("elo", "nelo") for part in ("value", "error")]
        for own, theirs in zip([*found, ours["sprt"]["llr"]], [*estimates, llr], strict=True):
            expected = float(theirs) if math.isfinite(float(theirs)) else None
            assert own == pytest.approx(expected, abs=0.0101), pairs
