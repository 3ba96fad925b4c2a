"""The reader `large`, whose encoder is downloaded."""

import json
import subprocess
import sys

import pytest

from factsum.errors import ModelError
from factsum.models.folder import load_model
from factsum.models.hub import fetch

PROGRAM = """
import json, sys, factsum
text = "Zed has 12 rooms and hopes to have 20 by 2030. </s> Its rival Brio has 30 rooms."
print(json.dumps([factsum.fix(text, [("Zed", "rooms", 14)], reader="large").text, *sys.modules]))
"""


def test_it_fixes_only_the_stale_value_and_needs_no_torch():
    base = load_model("large", "reader").config["base"]
    try:
        fetch(base["model"], base["revision"])
    except ModelError as error:
        pytest.skip(str(error))
    text, *modules = json.loads(subprocess.check_output([sys.executable, "-c", PROGRAM]))
    assert (
        text == "Zed has 14 rooms and hopes to have 20 by 2030. </s> Its rival Brio has 30 rooms."
    )
    assert "torch" not in modules
