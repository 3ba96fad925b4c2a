"""The tests for summaries for a question, and the training files that are kept apart from them.

    python benchmarks/questions.py DATA FOLDER

writes FOLDER/{qed,squad}.{train,valid}.jsonl. Those of qed_nq are from the half that is not tested.
"""

import hashlib
import random
import re
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np

from factsum.io.jsonl import read_records, write_records
from factsum.summarization.questions.terms import bm25, counts_of, terms_of


class Case(NamedTuple):
    question: str
    text: str
    answers: list[str]


def digit(record):
    return int(hashlib.sha256(record["text"].encode()).hexdigest(), 16) % 10


def part_of(record):
    """A half is for testing, and a tenth for validation. A passage lies in one part only."""
    number = digit(record)
    return "test" if number >= 5 else "train" if number else "valid"


def qed_part(path, part):
    return [record for _, record in read_records(path) if part_of(record) == part]


def respaced(text):
    """Tokenised text as people write it, so that a comma does not count as a word."""
    text = re.sub(r" ([,.;:!?%)\]]|''|'s\b|n't\b|' )", r"\1", text)
    text = re.sub(r"([(\[$]|``) ", r"\1", text)
    return re.sub(r"``|''", '"', text.replace(" - ", "-").replace(" -- ", "–"))


def natural_questions(records, spelling=respaced):
    """Each passage among the nine others that BM25 ranks highest for its question, shuffled."""
    texts = list(dict.fromkeys(record["text"] for record in records))
    terms, chance = [*map(terms_of, texts)], random.Random(0)
    for record in records:
        own, wanted = record["text"], list(dict.fromkeys(terms_of(record["question"])))
        scores = bm25(counts_of(wanted, terms), [*map(len, terms)])
        others = [texts[i] for i in np.argsort(-scores, kind="stable")[:10] if texts[i] != own]
        passages = chance.sample([own, *others[:9]], 10)
        answers = [own[start:end] for start, end in record["answers"]]
        yield Case(record["question"], spelling("\n\n".join(passages)), answers)


def hotpot(path):
    """The questions whose answer is a span of their passages, and not yes or no."""
    for _, record in read_records(path):
        titled = zip(record["titles"], record["passages"], strict=True)
        passages = [f"# {title}\n\n{' '.join(sentences)}" for title, sentences in titled]
        if record["answer"] not in ("yes", "no"):
            yield Case(record["question"], "\n\n".join(passages), [record["answer"]])


def keeps(summary, case):
    """Whether the words of an answer stand together in the summary."""

    def words(text):
        return " {} ".format(" ".join(re.findall(r"\w+", text.lower())))

    return any(words(answer) in words(summary) for answer in case.answers)


def write_training_files(data, folder):
    """SQuAD gives one question a passage, and a fifth of its passages are for validation."""
    answered = (r for _, r in read_records(data / "reading/squad2.dev.jsonl.xz") if r["answers"])
    squad = {record["text"]: record for record in answered}.values()
    folder.mkdir(parents=True, exist_ok=True)
    for part in ("train", "valid"):
        own = [record for record in squad if (digit(record) % 5 == 0) == (part == "valid")]
        write_records(folder / f"squad.{part}.jsonl", own)
        own = qed_part(data / "evidence/qed_nq.dev.jsonl.xz", part)
        write_records(folder / f"qed.{part}.jsonl", own)


if __name__ == "__main__":
    write_training_files(*map(Path, sys.argv[1:]))
