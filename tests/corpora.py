"""The real corpora, for tests and benchmarks. FACTSUM_DATA names their folder."""

import functools
import os
from pathlib import Path

import pytest

from factsum.io.jsonl import read_records


def data_path(name):
    folder = os.environ.get("FACTSUM_DATA")
    if not folder:
        pytest.skip("FACTSUM_DATA is not set")
    if not Path(folder, name).exists():
        pytest.skip(f"FACTSUM_DATA has no {name}")
    return Path(folder, name)


@functools.cache
def summarization(name):
    """The records of a corpus such as "cnndm.valid"."""
    return [record for _, record in read_records(data_path(f"summarization/{name}.jsonl.xz"))]
