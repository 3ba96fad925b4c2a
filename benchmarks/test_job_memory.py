"""The peak memory of corpus jobs, at two sizes of corpus."""

import itertools
import os
import subprocess
import sys

import pytest

from corpora import summarization
from drafts import raw_cases
from factsum.io.jsonl import write_records


@pytest.mark.parametrize("command", ["summarize", "label", "edit", "check"])
def test_memory_is_flat(note, tmp_path, command):
    if command in ("summarize", "label"):
        records = summarization("cnndm.valid")
    else:
        records = [{"text": case.draft, "facts": case.facts} for case in raw_cases()["update"]]
    # A child's peak starts from its parent's size, so a small process starts the job.
    launch = (
        "import resource, subprocess, sys; code = subprocess.call(sys.argv[1:]);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss); sys.exit(code > 1)"
    )
    peaks = []
    for size in (10_000, 100_000):
        corpus = tmp_path / f"{size}.jsonl"
        write_records(corpus, itertools.islice(itertools.cycle(records), size))
        job = [sys.executable, "-m", "factsum", command, corpus, "-o", f"{corpus}.out"]
        job += ["--reader", "fast"] * (command in ("edit", "check"))
        peak = int(subprocess.check_output([sys.executable, "-c", launch, *job]))
        peaks.append(peak / (1e6 if os.uname().sysname == "Darwin" else 1e3))
        note(f"{command}, {size:,} records: {peaks[-1]:.0f} MB")
    assert peaks[1] < min(500, 1.25 * peaks[0])
