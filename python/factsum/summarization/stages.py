"""What the pipeline asks of a model, whatever its architecture."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from factsum.summarization.limits import Limits
from factsum.summarization.source import Source


class Choice(NamedTuple):
    indices: list[int]  # ascending
    scores: list[float]  # of every sentence


class Model(Protocol):
    @property
    def native(self) -> bool:
        """Whether it runs on the `threads` that it is given; PyTorch has threads of its own."""

    def score(self, sources: Sequence[Source], threads: int) -> list[list[float]]:
        """For every sentence, the chance that it belongs in a summary."""

    def choose(self, sources: Sequence[Source], limits: Limits, threads: int) -> list[Choice]: ...
