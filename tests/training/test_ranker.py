import json

import pytest

import factsum
from encoders import tiny_encoder

PASSAGES = [[f"Key w{n} w{n + own} w{n + 2 * own}." for own in range(1, 4)] for n in (0, 10, 20)]


@pytest.fixture
def train(run, tmp_path):
    def train(records):
        (data := tmp_path / "q.jsonl").write_text("\n".join(map(json.dumps, records)))
        options = ("--encoder", tiny_encoder(tmp_path / "encoder"), "--batch-size", 2)
        return run("train", "ranker", data, "--valid", data, *options, "-o", tmp_path / "m")

    return train


@pytest.mark.parametrize("place", [0, 2])
def test_a_ranker_learns_its_data(train, tmp_path, place):
    """The evidence has one place in every passage, though the question is another sentence."""
    records = [
        {"question": own[1], "passages": [own], "evidence": [[0, place]]} for own in PASSAGES
    ]
    text = " ".join(PASSAGES[0])
    start = text.index(PASSAGES[0][place])
    records.append({"question": PASSAGES[0][1], "text": text, "answers": [[start, start + 3]]})
    assert train(records).code == 0
    summarizer = factsum.Summarizer.load(ranker=tmp_path / "m")
    (summary,) = summarizer.summarize_batch([PASSAGES[1]], query=PASSAGES[1][1], sentences=1)
    assert summary.indices == [place]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (
            {"passages": PASSAGES, "evidence": [[0, 9]]},
            "line 1: the evidence [0, 9] is no sentence",
        ),
        ({"text": "Key w1.", "answers": [[4, 99]]}, "line 1: the answer [4, 99] is no span"),
        ({"text": "Key w1.", "answers": []}, "no question has an answer"),
        ({}, "line 1: give 'text'"),
    ],
)
def test_a_bad_record_is_named(train, record, message):
    outcome = train([{"question": "w1"} | record])
    assert outcome.code == 2 and message in outcome.err
