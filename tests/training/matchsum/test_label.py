import json

import pytest

import factsum

TEXT = [f"The {word} was seen near the {place}." for word, place in zip(
    ["fox", "owl", "ship", "storm", "mayor", "train", "band"],
    ["wood", "barn", "coast", "hills", "hall", "river", "park"], strict=True)]  # fmt: skip
SUMMARY = ["A storm was seen near the hills.", "The owl left the barn."]


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.fixture
def label(run, tmp_path):
    def label(records, *options):
        output = tmp_path / "out.jsonl"
        code, _, err = run(
            "label", write(tmp_path / "in.jsonl", records), "-o", output, "--overwrite", *options
        )
        return err if code else [json.loads(line) for line in output.read_text().splitlines()]

    return label


def test_the_authors_fields(label):
    (record,) = label([{"id": 7, "text": " ".join(TEXT), "summary": SUMMARY, "own": "kept"}])
    scores = factsum.summarize(TEXT).scores
    assert record["ext_idx"] == sorted(range(7), key=lambda index: -scores[index])[:5]
    expected = factsum.candidates(TEXT, SUMMARY, among=record["ext_idx"])
    assert [tuple(members) for members in record["indices"]] == expected.indices
    assert record["score"] == expected.scores.tolist() and len(expected) == 20
    assert (record["id"], record["own"], record["text"], record["label"]) == (
        7,
        "kept",
        TEXT,
        [1, 3],
    )


def test_short_documents(label):
    records = label([{"text": TEXT[:count], "summary": SUMMARY} for count in (0, 1, 4)])
    assert [len(record["indices"]) for record in records] == [0, 1, 10]
    assert [record["label"] for record in records] == [[], [0], [1, 3]]
    assert label([{"text": "", "summary": ""}])[0]["score"] == []


def test_a_wrapped_line_does_not_end_a_sentence(label):
    wrapped = {"text": ["b c\na"], "summary": ["a b c"]}
    assert label([wrapped])[0]["score"] == label([wrapped | {"text": ["b c a"]}])[0]["score"]


def test_index_files_and_stored_pools(label, tmp_path):
    record, index = {"text": TEXT, "summary": SUMMARY}, tmp_path / "index.jsonl"
    (first,) = label([record], "--write-index", index)
    assert json.loads(index.read_text()) == {"sent_id": first["ext_idx"]}
    assert label([record], "--index", index) == label([first], "--extractor", "stored") == [first]
    write(index, [{"sent_id": [6, 1, 3, 0]}])
    assert label([record], "--index", index, "--ext", 3, "--sel", 2)[0]["indices"][0] == [1, 3]
    (whole,) = label([record], "--extractor", "none", "--top", 4)
    assert (whole["ext_idx"], len(whole["indices"])) == (list(range(7)), 4)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([], "ends after 0 records"),
        ([{"sent_id": [0]}] * 2, "line 2: the corpus has only 1 records"),
        ([{"sent_id": [7]}], "holds 7, but the text has 7 sentences"),
        ([{"sent_id": "0"}], "must hold sentence numbers"),
        ([{}], "has no 'sent_id'"),
    ],
)
def test_a_bad_index_is_named(label, tmp_path, lines, message):
    index = write(tmp_path / "index.jsonl", lines)
    assert message in label([{"text": TEXT, "summary": SUMMARY}], "--index", index)
    output = tmp_path / "out.jsonl"
    assert not output.exists() or message in json.loads(output.read_text())["error"]


def test_nothing_is_overwritten_unasked(run, tmp_path):
    corpus = write(tmp_path / "in.jsonl", [{"text": TEXT, "summary": SUMMARY}])
    assert "is also an input" in run("label", corpus, "-o", corpus, "--overwrite").err
    assert "already exists" in run("label", corpus, "-o", write(tmp_path / "old", [1])).err
    assert (tmp_path / "old").read_text() == "1\n"


def test_evaluate(run, tmp_path):
    corpus = write(tmp_path / "in.jsonl", [{"text": TEXT, "summary": SUMMARY}] * 2)
    rows = {row["system"]: row for row in json.loads(run("evaluate", corpus, "--json").out)["rows"]}

    def rouge1(indices):
        return 100 * factsum.rouge([[TEXT[i] for i in indices]], [SUMMARY])["rouge1"].fmeasure[0]

    assert rows["Lead-3"]["rouge1"]["mean"] == pytest.approx(rouge1([0, 1, 2]))
    assert rows["Oracle"]["gain"]["low"] == pytest.approx(rouge1([1, 3]) - rouge1([0, 1, 2]))
    assert rows["small"]["rouge1"]["mean"] == pytest.approx(rouge1(factsum.summarize(TEXT).indices))
    assert rows["small, top 3"]["sentences"] == 3
    assert rows["small, top 3, 4-gram blocking"]["sentences"] == 1
    assert "Best candidate of small's 5" in run("evaluate", corpus).out
    assert "must be one of the models" in run("evaluate", corpus, "--against", "x").err


def test_evaluate_with_stored_pools_and_the_perl_stemmer(run, tmp_path, wordnet):
    record = {"text": TEXT, "summary": ["We see a storm."], "ext_idx": [6, 0, 5, 3]}
    corpus, stored = write(tmp_path / "in.jsonl", [record]), ("--extractor", "stored")
    perl = "--stemmer", "perl", "--wordnet", wordnet
    result = json.loads(run("evaluate", corpus, *stored, *perl, "--json").out)
    means = {row["system"]: row["rouge1"]["mean"] for row in result["rows"]}
    assert means["stored, top 3"] == pytest.approx(200 / 25)  # "seen" is "see"
    assert means["Best candidate of stored's 5"] == pytest.approx(400 / 18)
    assert result["signature"].startswith("stem:perl|wordnet:")
    write(corpus, [record, {"text": TEXT, "summary": SUMMARY}])
    assert "line 2: --extractor stored needs" in run("evaluate", corpus, *stored).err


def test_candidate_id_follows_its_candidates(label):
    (record,) = label([{"text": TEXT, "summary": SUMMARY}])
    old = [members[::-1] for members in reversed(record["indices"])]
    given = record | {"indices": old, "candidate_id": [[101, *sorted(own)] for own in old]}
    for options, count in (((), 20), (("--top", 3), 3)):
        (new,) = label([given], "--extractor", "stored", *options)
        assert new["indices"] == record["indices"][:count]
        assert new["candidate_id"] == [[101, *members] for members in new["indices"]]


@pytest.mark.parametrize("old", [{"indices": [[1, 3]]}, {"indices": []}, {"indices": 5}, {}])
def test_candidate_id_goes_if_it_lacks_a_candidate(run, tmp_path, old):
    record = {"text": TEXT, "summary": SUMMARY, "candidate_id": [[101]]} | old
    corpus, output = write(tmp_path / "in.jsonl", [record] * 3), tmp_path / "out.jsonl"
    code, _, err = run("label", corpus, "-o", output)
    assert code == 0 and err.count("'candidate_id' does not cover") == 1 and "2 later" in err
    assert "candidate_id" not in output.read_text()
