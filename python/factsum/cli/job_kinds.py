"""The jobs of summaries. Each holds only settings, and loads its model where it runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from factsum._arguments import thread_count
from factsum._gpu import kernels
from factsum.cli.token_counts import TokenCount
from factsum.editing.options import Options
from factsum.jobs.work import WARNING, Item, Process
from factsum.summarization.limits import Limits
from factsum.summarization.loading import open_extractor
from factsum.summarization.presets import Preset
from factsum.summarization.summarizer import Summarizer

Fields = list[dict[str, Any]]


@dataclass(frozen=True)
class Summarize:
    """A payload is a text, and its facts or None."""

    model: str
    limits: Limits
    pin: tuple[int | str, ...]
    exclude: tuple[int | str, ...]
    language: str
    corrections: Options | None
    device: str
    threads: int | None
    standalone: bool = True
    query: str | None = None
    ranker: str = "small"
    max_tokens: int | None = None
    tokenizer: TokenCount | None = None

    def load(self) -> Summarizer:
        return Summarizer.load(
            self.model, device=self.device, threads=self.threads, ranker=self.ranker
        )

    def options(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self.limits).items() if name != "tokens"} | {
            "query": self.query,
            "max_tokens": self.max_tokens,
            "count_tokens": self.tokenizer,
            "pin": self.pin,
            "exclude": self.exclude,
            "language": self.language,
            "standalone": self.standalone,
        }

    def open(self) -> Process:
        from factsum.checking.reports import revision_record
        from factsum.corrected import Corrector

        summarizer = self.load()
        if self.query is not None:  # a missing encoder stops the job, and not each record
            summarizer.summarize_batch([""], query=self.query)
        corrector = self.corrections and Corrector(
            summarizer, self.options(), self.corrections, self.threads
        )

        def process(items: Sequence[Item]) -> Fields:
            summaries = summarizer.summarize_batch([i.payload[0] for i in items], **self.options())
            records = []
            for item, summary in zip(items, summaries, strict=True):
                corrected: dict[str, Any] = {}
                if corrector:
                    summary, revision = corrector.correct(summary, *item.payload)
                    corrected = revision_record(revision)
                    corrected["summary"] = corrected.pop("text")
                sentences = [sentence.text for sentence in summary.sentences]
                fields = {
                    "summary": summary.text,
                    "sentences": sentences,
                    "indices": summary.indices,
                }
                records.append({"id": item.id, **fields, **corrected})
            return records

        return process


@dataclass(frozen=True)
class Label:
    """A payload is a whole record, and the pruned sentences that it came with."""

    preset: Preset
    extractor: str | None  # None if the pools are given, or there is no pruning
    pool_field: str | None  # what the given pools are called
    top: int | None
    device: str
    threads: int | None

    def open(self) -> Process:
        from factsum.summarization.corpus import Article
        from factsum.summarization.labelling import Labeller

        kernels(self.device)
        model = (
            open_extractor(self.extractor, self.device, self.threads) if self.extractor else None
        )
        labeller = Labeller(self.preset, model, thread_count(self.threads), self.device, self.top)

        def process(items: Sequence[Item]) -> Fields:
            articles = [Article.of(item.place, item.payload[0]) for item in items]
            if (field := self.pool_field) is None:
                pools = labeller.pools(articles)
            else:
                given = zip(articles, (item.payload[1] for item in items), strict=True)
                pools = [article.numbers(field, pool)[: self.preset.ext] for article, pool in given]
            records = labeller.records(articles, pools)
            pairs = zip(articles, records, strict=True)
            if bare := [new for old, new in pairs if "candidate_id" in old.record.keys() - new]:
                others = f", as in {len(bare) - 1} later records" if bare[1:] else ""
                bare[0][WARNING] = (
                    f"'candidate_id' does not cover the new candidates, so it is left out{others}"
                )
            return records

        return process
