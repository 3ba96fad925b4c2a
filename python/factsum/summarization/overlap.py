"""The small network and the overlap matcher, both native."""

from collections.abc import Sequence

from factsum import _core
from factsum.io.model_folder import StoredModel
from factsum.summarization.limits import Limits
from factsum.summarization.pruning import make_request
from factsum.summarization.source import Source
from factsum.summarization.stages import Choice
from factsum.text.words import fold


class OverlapModel:
    native = True

    def __init__(self, stored: StoredModel) -> None:
        self._network = _core.ScorerModel(stored.tensors, stored.vocabulary)

    def _forecast(self, sources: Sequence[Source], threads: int) -> list[_core.Forecast]:
        return self._network.forecast([[*map(fold, source.texts)] for source in sources], threads)

    def score(self, sources: Sequence[Source], threads: int) -> list[list[float]]:
        return [forecast.sentences for forecast in self._forecast(sources, threads)]

    def choose(self, sources: Sequence[Source], limits: Limits, threads: int) -> list[Choice]:
        forecasts = self._forecast(sources, threads)
        scores = [forecast.sentences for forecast in forecasts]
        requests = {
            index: request
            for index, source in enumerate(sources)
            if (request := make_request(source, scores[index], forecasts[index].length, limits))
        }
        wanted = tuple(forecasts[index] for index in requests)
        matched = _core.match(wanted, list(requests.values()), threads)
        chosen = dict(zip(requests, matched, strict=True))
        return [Choice(chosen.get(index, []), scores[index]) for index in range(len(sources))]
