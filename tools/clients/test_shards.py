"""GNU parallel spreads a match over shards, and `quadriga report` merges their logs."""

import json
import shlex

from programs import QUADRIGA, program, run

ENGINES = ["--engine", "name=a", "--engine", "name=b", "depth=1", "--engine", "name=c", "nodes=50"]
MATCH = [QUADRIGA, "match", "--variant", "checkers", "--games", "10", "--depth", "2", *ENGINES]


def spread(folder):
    command = shlex.join(MATCH) + " --shard {}/4 --log shard-{}.jsonl"
    run(program("parallel"), "--halt", "now,fail=1", command, ":::", *"1234", folder=folder)
    return sorted(folder.glob("shard-*.jsonl"))


def games(*logs):
    lines = [json.loads(line) for log in logs for line in log.read_text().splitlines()]
    return sorted(lines, key=lambda game: game["game"])


def test_shards_add_up_to_the_whole_match(tmp_path):
    shards, whole = spread(tmp_path), tmp_path / "whole.jsonl"
    run(*MATCH, "--log", whole)
    assert [len(games(shard)) for shard in shards] == [8, 8, 8, 6]
    assert games(*shards) == games(whole)
    assert run(QUADRIGA, "report", *shards) == run(QUADRIGA, "report", whole)


def test_spreading_again_plays_only_what_was_lost(tmp_path):
    shards = spread(tmp_path)
    before = [shard.read_bytes() for shard in shards]
    shards[0].unlink()
    shards[1].write_bytes(before[1][: len(before[1]) // 2])
    assert [shard.read_bytes() for shard in spread(tmp_path)] == before
