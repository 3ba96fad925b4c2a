"""How the small network does in a field that it was not trained on.

    PYTHONPATH=tests python benchmarks/unseen_fields.py FOLDER [FIELD...]

For each field, a short training without it is kept in FOLDER, and then scored with several shares
of centrality on that field's validation texts, or on training texts that it never saw.
No test file is read.
"""

import sys
import warnings
from pathlib import Path

import factsum
from corpora import summarization
from factsum.io.jsonl import write_records
from factsum.models.folder import load_model
from factsum.summarization.overlap import OverlapModel

# How many texts of which files to train on.
FIELDS = {
    "posts": {"reddit_tifu.train": 400},
    "openings": {"xsum.train": 400},
    "papers": {"scitldr.train": 300, "pubmed.train": 40},
    "meetings": {"qmsum_spans.train": 200},
}
# Files, and their summaries' sentences. Multi-News is in none of the trainings.
SCORED_ON = {
    "posts": {"reddit_tifu.train": 2, "multinews.train": 9},
    "openings": {"xsum.valid": 2},
    "papers": {"pubmed.valid": 6},
    "meetings": {"qmsum_spans.valid": 3},
}
SHARES = (0, 0.3, 0.6, 0.9)
NEWS = 2000
SCORED = 250


def train(folder, field):
    from factsum.training.loop import Run
    from factsum.training.summarizer.task import train_summarizer

    records = summarization("cnndm.train.0")[:NEWS]
    for other in sorted(FIELDS.keys() - {field}):
        for name, count in FIELDS[other].items():
            records += summarization(name)[:count]
    write_records(texts := folder / "train.jsonl", records)
    write_records(valid := folder / "valid.jsonl", summarization("cnndm.valid")[:100])
    run = Run(folder / field, 2, 0.002, 16, 0, 1, False)
    vectors = "sentence-transformers/all-MiniLM-L6-v2"
    train_summarizer([texts], [valid], run, init=None, vectors=vectors)


def score(model, name, count, share):
    records = summarization(name)[:SCORED]
    network = OverlapModel(model)
    network.centrality = share
    summaries = factsum.Summarizer(network, 1).summarize_batch(
        [record["text"] for record in records], sentences=count
    )
    references = [record["summary"] for record in records]
    scores = factsum.rouge([summary.text for summary in summaries], references, types=["rouge1"])
    return 100 * scores["rouge1"].fmeasure.mean()


if __name__ == "__main__":
    warnings.simplefilter("ignore", factsum.FactsumWarning)
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    for field in sys.argv[2:] or SCORED_ON:
        if not (folder / field / "config.json").exists():
            train(folder, field)
        model = load_model(folder / field, "summarizer")
        for name, count in SCORED_ON[field].items():
            scores = (f"{score(model, name, count, share):.2f} at {share}" for share in SHARES)
            print(f"{name}, {count} sentences: ROUGE-1", ", ".join(scores))
