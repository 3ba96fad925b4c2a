"""A whole `factsum summarize` process, against Python's start with numpy."""

import os
import subprocess
import sys
from pathlib import Path

import factsum

ARTICLE = Path(__file__).parent.parent / "examples" / "article.txt"


def test_first_summary(race, ratios, tmp_path):
    """The first round writes the bytecode, as an installation does."""
    settings = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(tmp_path)}

    def python(*arguments):
        command = [sys.executable, *arguments]
        return lambda: subprocess.check_output(command, env=os.environ | settings, encoding="utf-8")

    contenders = {
        "import numpy": python("-c", "import numpy"),
        "summarize": python("-m", "factsum", "summarize", ARTICLE),
    }
    _, printed = race("Start-up", contenders, 1, "process", rounds=11)
    numpy, whole = (ratios.seconds("Start-up", name) for name in contenders)
    ratios.figures["Start-up"] = f"{whole:.2f} s, {whole / numpy:.2f}x the time of importing numpy"
    assert printed == factsum.summarize(ARTICLE).text + "\n"
