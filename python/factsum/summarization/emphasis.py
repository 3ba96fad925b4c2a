"""How a document's structure weights its sentences."""

from factsum import _core
from factsum.summarization.source import Source


def emphasised(source: Source, forecast: _core.Forecast) -> _core.Forecast:
    return forecast
