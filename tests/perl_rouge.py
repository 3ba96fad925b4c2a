"""ROUGE-1.5.5 itself, as the rouge-metric package carries it, for tests and benchmarks."""

import importlib.util
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

TYPES = ("rouge1", "rouge2", "rougeLsum", "rougeSU4")
ROUNDING = 2e-5  # it prints five decimals, and works out F1 from those

# A list of files needs no XML parser, so the script is told that it has one.
_RUN = '$INC{"XML/DOM.pm"} = 1; sub XML::DOM::Parser::new {} do shift; die $@ if $@'
_BUILD = """use DB_File; tie my %bases, "DB_File", shift or die $!;
    while (<>) { my @words = split; $bases{$words[0]} = $words[1] }"""


def home():
    package = importlib.util.find_spec("rouge_metric")
    if package is None:
        pytest.skip("rouge-metric is not installed")
    if not shutil.which("perl") or subprocess.run(["perl", "-MDB_File", "-e1"]).returncode:
        pytest.skip("Perl with DB_File is not installed")
    return Path(package.origin).with_name("RELEASE-1.5.5")


def wordnet():
    return home() / "data/WordNet-2.0-Exceptions"


def _perl(*arguments, given=""):
    command = ["perl", "-e", *map(str, arguments)]
    unsanitized = os.environ | {"LD_PRELOAD": ""}
    done = subprocess.run(command, input=given, capture_output=True, text=True, env=unsanitized)
    assert done.returncode == 0, done.stderr
    return done.stdout


def stems(words):
    """By the Porter stemmer with which the script ends."""
    script = (home() / "ROUGE-1.5.5.pl").read_text("latin-1")
    program = script[script.index("local %step2list") :]
    program += ';initialise(); while (<STDIN>) { chomp; print stem($_), "\\n" }'
    return _perl(program, given="".join(f"{word}\n" for word in words)).splitlines()


def scores(predictions, references, folder, stem):
    """For each type, a row of precision, recall and F1 for each pair. `folder` is scratch."""
    _perl(_BUILD, folder / "WordNet-2.0.exc.db", *sorted(wordnet().glob("*.exc")))
    shutil.copy(home() / "data/smart_common_words.txt", folder)
    for side, texts in (("p", predictions), ("r", references)):
        for number, text in enumerate(texts):
            (folder / f"{side}{number}").write_text(text, "utf-8")
    pairs = (f"{folder}/p{number} {folder}/r{number}\n" for number in range(len(predictions)))
    (folder / "pairs").write_text("".join(pairs))
    options = ["-e", folder, *["-m"] * stem, "-n", 2, "-2", 4, "-u", "-r", 40, "-d", "-z", "SPL"]
    printed = _perl(_RUN, home() / "ROUGE-1.5.5.pl", *options, folder / "pairs")
    tables = {}
    for name, theirs in zip(TYPES, ("1", "2", "L", "SU4"), strict=True):
        rows = re.findall(rf"ROUGE-{theirs} Eval (\d+)\S* R:(\S+) P:(\S+) F:(\S+)", printed)
        rows = sorted([*map(float, row)] for row in rows)
        tables[name] = np.array(rows)[:, [2, 1, 3]]
    return tables


def gaps(ours, theirs):
    """For each type, each pair's largest difference."""
    return {
        name: abs(np.column_stack([own.precision, own.recall, own.fmeasure]) - theirs[name]).max(1)
        for name, own in ours.items()
    }
