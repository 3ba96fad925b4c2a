"""The small network and the overlap matcher, both native."""

from collections.abc import Sequence
from dataclasses import replace

from factsum import _core
from factsum.errors import InputError
from factsum.models.folder import StoredModel
from factsum.summarization.centrality import with_centrality
from factsum.summarization.emphasis import emphasised, is_structured
from factsum.summarization.limits import Limits
from factsum.summarization.pruning import prune
from factsum.summarization.source import Source
from factsum.summarization.stages import Choice
from factsum.text.words import fold


class OverlapModel:
    native = True

    def __init__(self, stored: StoredModel) -> None:
        self._network = _core.ScorerModel(stored.tensors, stored.vocabulary)
        self.centrality = stored.config.get("centrality", 0)  # its share of a score, under a count
        if not isinstance(self.centrality, int | float) or not 0 <= self.centrality <= 1:
            raise InputError(f"centrality must lie between 0 and 1, not {self.centrality!r}")

    def forecast(self, sources: Sequence[Source], threads: int) -> list[_core.Forecast]:
        return self._network.forecast([[*map(fold, source.texts)] for source in sources], threads)

    def score(self, sources: Sequence[Source], threads: int) -> list[list[float]]:
        return [forecast.sentences for forecast in self.forecast(sources, threads)]

    def choose(self, sources: Sequence[Source], limits: Limits, threads: int) -> list[Choice]:
        return match(sources, self.forecast(sources, threads), limits, threads, self.centrality)


def adjusted(
    source: Source, forecast: _core.Forecast, limits: Limits, centrality: float
) -> _core.Forecast:
    """The network's forecast, weighted by the structure or, under a count, by centrality."""
    if is_structured(source):
        return emphasised(source, forecast)
    counted = limits.sentences is not None or limits.ratio is not None
    return with_centrality(forecast, centrality) if counted else forecast


def match(
    sources: Sequence[Source],
    forecasts: Sequence[_core.Forecast],
    limits: Limits,
    threads: int,
    centrality: float = 0,
) -> list[Choice]:
    """Each document's set with the highest expected ROUGE."""
    given = forecasts
    forecasts = [adjusted(*pair, limits, centrality) for pair in zip(sources, given, strict=True)]
    choices = _best(sources, forecasts, limits, threads)
    for index, source in enumerate(sources):
        size = len(choices[index].indices)
        if source.standalone and size < (limits.count(len(source.written())) or 1):
            free = replace(source, standalone=False)  # the count ranks higher
            (other,) = _best([free], forecasts[index : index + 1], limits, 1)
            if len(other.indices) > size:
                choices[index] = other
        choices[index] = choices[index]._replace(scores=given[index].sentences)
    return choices


def _best(
    sources: Sequence[Source], forecasts: Sequence[_core.Forecast], limits: Limits, threads: int
) -> list[Choice]:
    pools = (prune(*pair, limits) for pair in zip(sources, forecasts, strict=True))
    requests = {index: pool.request for index, pool in enumerate(pools) if pool.request}
    wanted = tuple(forecasts[index] for index in requests)
    added = dict(zip(requests, _core.match(wanted, list(requests.values()), threads), strict=True))
    return [
        Choice(sorted([*source.pinned, *added.get(index, ())]), forecasts[index].sentences)
        for index, source in enumerate(sources)
    ]
