"""`check` on machine-written game stories, against the errors that people marked in them."""

import csv
import io
import json
import re
import tarfile

import pytest

import factsum
from corpora import data_path


@pytest.mark.filterwarnings("ignore::factsum.FactsumWarning")
@pytest.mark.parametrize("doubtful", [False, True])
def test_wrong_numbers(note, doubtful):
    with tarfile.open(data_path("editing/accuracy_shared_task.tar.xz")) as archive:
        files = {
            member.name.rpartition("/")[2]: archive.extractfile(member).read().decode()
            for member in archive
            if member.isfile()
        }
    marks = list(csv.DictReader(io.StringIO(files["gsml.csv"])))
    flagged = right = any_error = wrong_numbers = found = 0
    for game in map(json.loads, files["shared_task.jsonl"].splitlines()):
        name = f"{game['shared_task_text_id']}.txt"
        tokens = [token.span() for token in re.finditer(r"\S+", files[name])]
        errors = [
            (
                tokens[int(m["DOC_TOKEN_START"]) - 1][0],
                tokens[int(m["DOC_TOKEN_END"]) - 1][1],
                m["TYPE"],
            )
            for m in marks
            if m["TEXT_ID"] == name
        ]
        result = factsum.check(files[name], factsum.Facts(game))
        hits = [
            {error for error in errors if error[0] < stale.end and stale.start < error[1]}
            for stale in result.stale + result.doubtful * doubtful
        ]
        flagged += len(hits)
        right += sum(any(kind == "NUMBER" for *_, kind in hit) for hit in hits)
        any_error += sum(map(bool, hits))
        wrong_numbers += sum(kind == "NUMBER" for *_, kind in errors)
        found += sum(kind == "NUMBER" for *_, kind in set().union(*hits))
    note(
        f"Check: {flagged} values stale{' or doubtful' * doubtful}; "
        f"precision {right / flagged:.1%} "
        f"({any_error / flagged:.1%} lie in an error of any kind); "
        f"recall {found / wrong_numbers:.1%} of {wrong_numbers} wrong numbers"
    )
    assert right / flagged > 0.3
