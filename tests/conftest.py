import io
import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from factsum import _core, cli
from factsum.errors import ModelError
from factsum.models.hub import fetch
from factsum.summarization.meanings import ENCODER, REVISION

# The test networks are too small for PyTorch's threads, which spin on a busy machine.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=150
)
settings.load_profile("seeded")


def _force_isa(request, monkeypatch):
    if request.param not in _core.available_isas():
        pytest.skip(f"this processor lacks {request.param}")
    monkeypatch.setenv("FACTSUM_ISA", request.param)
    return request.param


@pytest.fixture(params=["baseline", "avx2", "avx512"])
def isa(request, monkeypatch):
    """Models loaded in the test use each instruction set's float kernels in turn."""
    return _force_isa(request, monkeypatch)


@pytest.fixture(params=["avx2", "avx2vnni", "avx512", "avx512vnni", "dotprod"])
def int8_isa(request, monkeypatch):
    """Models loaded in the test use each form of the int8 product in turn."""
    return _force_isa(request, monkeypatch)


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parent.parent / "examples"


@pytest.fixture(scope="session")
def sentence_encoder():
    """The folder of the encoder that a query needs. It is downloaded, or else the test skips."""
    try:
        return fetch(ENCODER, REVISION)
    except ModelError as error:
        pytest.skip(str(error))


@pytest.fixture(autouse=True)
def _keep_subnormals():
    """Training turns them off for the whole process, and hypothesis refuses to run without them."""
    yield
    if torch := sys.modules.get("torch"):
        torch.set_flush_denormal(False)


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def run(monkeypatch, capsys, recwarn):
    """Run the factsum command in this process. `recwarn` lets its warnings through."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["factsum", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def wordnet(tmp_path):
    """A folder of exception lists in WordNet's layout."""
    (folder := tmp_path / "wordnet").mkdir()
    lists = {
        "adj": "better good well\n",
        "adv": "better well\r\n",
        "noun": "children child\ncomics comic_strip comic\ngeese goose\n",
        "verb": "ran run\nseen see",
    }
    for name, lines in lists.items():
        (folder / f"{name}.exc").write_bytes(lines.encode())
    return folder
