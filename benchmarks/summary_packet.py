"""A packet for judging summaries blind.

    python benchmarks/summary_packet.py FOLDER KEY.json FILE...

For each file, FOLDER gets its plain text and three summaries, labelled A, B and C in shuffled
order: factsum's default, the first sentences and LexRank. Which is which goes into KEY.json alone.
The two baselines read the document's main text without its headings, and take the number of
sentences that brings them nearest to factsum's length in words.
"""

import argparse
import itertools
import json
import random
from pathlib import Path

import factsum
from lexrank import lexrank_order


def of_like_length(sentences, order, words):
    """The first few of `order`, in the document's order."""
    totals = list(itertools.accumulate(len(sentences[index].split()) for index in order))
    count = 1 + min(range(len(totals)), key=lambda at: abs(totals[at] - words))
    return " ".join(sentences[index] for index in sorted(order[:count]))


def summaries(document):
    ours = factsum.summarize(document).text
    split = (sentence.text for sentence in factsum.split_sentences(document.prose))
    sentences = [" ".join(text.removeprefix("- ").split()) for text in split if text[:2] != "# "]
    orders = {"first sentences": range(len(sentences)), "LexRank": lexrank_order(sentences)}
    words = len(ours.split())
    return {"factsum": ours} | {n: of_like_length(sentences, o, words) for n, o in orders.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("key", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.folder.resolve() in options.key.resolve().parents:
        parser.error("the key must lie outside the packet")
    chance, key = random.Random(options.seed), {}
    for number, file in enumerate(options.files, 1):
        document = factsum.read_document(file)
        found = summaries(document)
        systems = dict(zip("ABC", chance.sample(list(found), 3), strict=True))
        own = options.folder / f"{number:02}"
        own.mkdir(parents=True, exist_ok=True)
        (own / "document.txt").write_text(document.text + "\n", encoding="utf-8")
        listed = "\n".join(f"{label}\n{found[system]}\n" for label, system in systems.items())
        (own / "summaries.txt").write_text(listed, encoding="utf-8")
        key[own.name] = {"file": file.name, **systems}
    options.key.write_text(json.dumps(key, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
