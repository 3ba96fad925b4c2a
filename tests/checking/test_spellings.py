"""The bundled reader on the marked cases of unusual spellings."""

import json
import re
from pathlib import Path

import factsum

CASES = Path(__file__).parents[2] / "data/reader/spellings.jsonl"
MARK = re.compile(r"⟦\d+:([^⟧]*)⟧")


def test_nine_in_ten_come_out_exact_and_no_right_text_changes():
    exact = []
    for case in map(json.loads, CASES.read_text("utf-8").splitlines()):
        parts = MARK.split(case["text"])
        draft = MARK.sub(lambda mark: mark[1].split("|")[0], case["text"])
        text = factsum.fix(draft, case["facts"], unsafe=True, format=case.get("format")).text
        options = [part.split("|") if at % 2 else [part] for at, part in enumerate(parts)]
        found = re.fullmatch("".join(f"({'|'.join(map(re.escape, own))})" for own in options), text)
        assert found, text
        exact.append(
            all(new != own[0] for new, own in zip(found.groups(), options, strict=True) if own[1:])
        )
    assert sum(exact) >= 0.9 * len(exact)
