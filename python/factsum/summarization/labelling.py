"""Oracle labels and scored candidates: MatchSum's training data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from factsum.io.progress import track
from factsum.metrics.candidates import Candidates, oracle, score_pools
from factsum.summarization.corpus import Article
from factsum.summarization.limits import Limits
from factsum.summarization.presets import Preset
from factsum.summarization.ranking import Ranking
from factsum.summarization.stages import Model

CHUNK = 512  # documents labelled together


def greedy_label(article: Article, preset: Preset) -> list[int]:
    most = preset.sel[-1]
    best = oracle(article.sentences, article.reference, max_sentences=most, method="greedy")
    return list(best.indices)


def _with_encodings_of(found: Candidates, record: dict[str, Any]) -> dict[str, Any]:
    """The authors' `candidate_id` has the token ids of each of `indices`, so it must follow them.

    It goes if some candidate is not among the old ones, since we do not know its tokenizer.
    """
    if "candidate_id" not in record:
        return record
    try:
        pairs = zip(record["indices"], record["candidate_id"], strict=True)
        encodings = {tuple(sorted(members)): ids for members, ids in pairs}
        return record | {"candidate_id": [encodings[members] for members in found.indices]}
    except (KeyError, TypeError, ValueError):
        return {name: value for name, value in record.items() if name != "candidate_id"}


@dataclass(frozen=True)
class Labeller:
    preset: Preset
    extractor: Model | None  # None keeps every sentence
    threads: int
    device: str = "cpu"  # of the enumeration
    top: int | None = None

    def pools(self, articles: Sequence[Article]) -> list[list[int]]:
        """Each article's pruned sentences, best first."""
        sources = [article.source for article in articles]
        if self.extractor is None:
            return [source.written() for source in sources]
        scored = zip(sources, self.extractor.score(sources, self.threads), strict=True)
        return [Ranking(*pair, Limits()).pool(self.preset.ext) for pair in scored]

    def candidates(self, articles: Sequence[Article], pools: list[list[int]]) -> list[Candidates]:
        requests = [
            (
                article.place,
                article.sentences,
                article.reference,
                self.preset.sizes(len(pool)),
                pool,
            )
            for article, pool in zip(articles, pools, strict=True)
        ]
        return score_pools(requests, self.top, self.device, self.threads)

    def candidates_of_all(self, articles: Sequence[Article]) -> Iterator[Candidates]:
        for first in track(range(0, len(articles), CHUNK), "Labelling"):
            chunk = articles[first : first + CHUNK]
            yield from self.candidates(chunk, self.pools(chunk))

    def records(self, articles: Sequence[Article], pools: list[list[int]]) -> list[dict[str, Any]]:
        """The articles' own records, with the authors' six fields set."""
        return [
            _with_encodings_of(found, article.record)
            | {
                "text": list(article.source.texts),
                "summary": article.summary,
                "ext_idx": pool,
                "indices": [list(members) for members in found.indices],
                "score": found.scores.tolist(),
                "label": greedy_label(article, self.preset),
            }
            for article, pool, found in zip(
                articles, pools, self.candidates(articles, pools), strict=True
            )
        ]
