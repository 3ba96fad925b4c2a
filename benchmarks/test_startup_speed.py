"""A whole `factsum summarize` process, against Python's start with numpy."""

import os
import subprocess
import sys
from pathlib import Path

import factsum

ARTICLE = Path(__file__).parent.parent / "examples" / "article.txt"
# Typer reads options with pydantic, and Beautiful Soup turns bytes into text.
LIBRARIES = """
import atexit, gc
gc.disable(), atexit.register(gc.freeze)
import bs4.dammit, numpy, typer
def command(file: str): ...
typer.run(command)
"""


def test_first_summary(race, tmp_path):
    """The first round writes the bytecode, as an installation does."""
    settings = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(tmp_path)}

    def python(*arguments):
        command = [sys.executable, *arguments]
        return lambda: subprocess.check_output(command, env=os.environ | settings, encoding="utf-8")

    contenders = {
        "import numpy": python("-c", "import numpy"),
        "factsum summarize": python("-m", "factsum", "summarize", ARTICLE),
        "its libraries alone": python("-c", LIBRARIES, ARTICLE),
    }
    _, printed, _ = race("Start-up", contenders, 1, "process", rounds=11)
    assert printed == factsum.summarize(ARTICLE).text + "\n"
