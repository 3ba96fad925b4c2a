"""How much each sentence has in common with the rest, which takes no training to see."""

import numpy as np

from factsum import _core


def with_centrality(forecast: _core.Forecast, share: float) -> _core.Forecast:
    """The forecast, with `share` of it replaced by each sentence's TF-IDF likeness to the rest."""
    stems, lengths = np.array(forecast.stems, np.int64), np.diff(forecast.word_offsets)
    if not (share and len(stems)):
        return forecast
    count, width = len(lengths), stems.max() + 1
    sentence_of = np.repeat(np.arange(count), lengths)
    pairs = np.sort(sentence_of * width + stems)  # np.unique takes several times as long
    holders, held = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], width)
    spread = np.bincount(held)[held]
    squares = np.log(count / spread) ** 2
    central = np.bincount(holders, squares * (spread - 1), count)
    central = central / np.sqrt(np.bincount(holders, squares, count) + 1e-9)
    central /= central.max() + 1e-9
    scores = np.array(forecast.sentences)
    scores = (1 - share) * scores + share * central * scores.max()
    chances = forecast.chances * (1 - share / 2 * (1 - central))[sentence_of, None]
    return forecast.revised(scores.tolist(), chances.ravel().tolist())
