"""The summaries of baselines, oracles and models, and their ROUGE."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from factsum.errors import InputError
from factsum.io.files import PathLike
from factsum.io.progress import track
from factsum.metrics.candidates import oracle
from factsum.metrics.rouge import rouge
from factsum.metrics.statistics import Resampling
from factsum.summarization.corpus import Article
from factsum.summarization.labelling import Labeller
from factsum.summarization.limits import Limits
from factsum.summarization.presets import Preset
from factsum.summarization.ranking import Ranking
from factsum.summarization.stages import Model
from factsum.text.words import fold

Picks = list[Sequence[int]]  # for each article, its summary's sentence numbers

_CHUNK = 16


def block_repeats(sentences: Sequence[str], ranked: Sequence[int], size: int, n: int) -> list[int]:
    """The first `size` of `ranked`, passing over any that shares an n-gram with one chosen."""
    chosen: list[int] = []
    seen: set[tuple[str, ...]] = set()
    for index in ranked:
        words = "".join(c if c.isalnum() else " " for c in fold(sentences[index]).lower()).split()
        grams = {tuple(words[at : at + n]) for at in range(len(words) - n + 1)}
        if seen.isdisjoint(grams):
            seen |= grams
            chosen.append(index)
            if len(chosen) == size:
                break
    return sorted(chosen)


def rankings(
    articles: Sequence[Article], extractor: Model, name: str, threads: int
) -> list[list[int]]:
    """Each article's sentences, best first."""
    ranked = []
    for first in track(range(0, len(articles), _CHUNK), name):
        sources = [article.source for article in articles[first : first + _CHUNK]]
        for source, scores in zip(sources, extractor.score(sources, threads), strict=True):
            ranked.append(Ranking(source, scores, Limits()).pool(len(scores)))
    return ranked


def stored_rankings(articles: Sequence[Article]) -> list[list[int]]:
    """The sentences that each record's `ext_idx` lists, best first."""
    ranked = []
    for article in articles:
        if not (order := article.stored_numbers("ext_idx")):
            raise InputError(f"{article.place}: --extractor stored needs sentences in 'ext_idx'")
        ranked.append(order)
    return ranked


def baselines(
    articles: Sequence[Article], ranked: list[list[int]], name: str, preset: Preset, threads: int
) -> dict[str, Picks]:
    """The rows that need no matcher. Lead comes first."""
    size, pools = preset.size, [order[: preset.ext] for order in ranked]
    best = Labeller(preset, None, threads, top=1).candidates(articles, pools)
    rows: dict[str, Picks] = {
        f"Lead-{size}": [article.source.written()[:size] for article in articles],
        "Oracle": [
            oracle(a.sentences, a.reference, max_sentences=preset.sel[-1]).indices for a in articles
        ],
        f"Best candidate of {name}'s {preset.ext}": [found.indices[0] for found in best],
        f"{name}, top {size}": [sorted(order[:size]) for order in ranked],
    }
    for n in (3, 4):
        rows[f"{name}, top {size}, {n}-gram blocking"] = [
            block_repeats(article.source.texts, order, size, n)
            for article, order in zip(articles, ranked, strict=True)
        ]
    return rows


def predict(articles: Sequence[Article], model: Model, name: str, threads: int) -> Picks:
    """The model sees the text alone, and chooses the length."""
    sources = [article.source for article in articles]
    firsts = track(range(0, len(sources), _CHUNK), name)
    chunks = (model.choose(sources[at : at + _CHUNK], Limits(), threads) for at in firsts)
    return [choice.indices for choice in itertools.chain.from_iterable(chunks)]


def score_rows(
    articles: Sequence[Article],
    rows: Mapping[str, Picks],
    against: str,
    resampling: Resampling,
    threads: int,
    wordnet: PathLike | None = None,
) -> list[dict[str, Any]]:
    """F1 in percent, and the paired gain in ROUGE-1 over row `against`.

    With `wordnet`, words are stemmed as ROUGE-1.5.5 stems them.
    """
    stem = "porter" if wordnet is None else "perl"
    texts, references = [a.sentences for a in articles], [a.reference for a in articles]
    scores = {}
    for name, picks in rows.items():
        summaries = [[text[i] for i in own] for text, own in zip(texts, picks, strict=True)]
        found = rouge(summaries, references, stem=stem, wordnet=wordnet, threads=threads)
        scores[name] = {kind: 100 * score.fmeasure for kind, score in found.items()}
    return [
        {
            "system": name,
            "sentences": sum(map(len, rows[name])) / len(articles),
            **{kind: asdict(resampling.estimate(values)) for kind, values in own.items()},
            "gain": asdict(resampling.estimate(own["rouge1"] - scores[against]["rouge1"])),
        }
        for name, own in scores.items()
    ]
