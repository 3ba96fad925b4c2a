"""The proposer: small networks that score every pair from its features, with no encoder.

Each scores the pairs twice. The second time it also sees how likely the pair's rivals were found.
"""

import numpy as np

from factsum.checking.reader.features import Features
from factsum.checking.reader.vectors import Floats
from factsum.models.folder import Tensors

RIVALRIES = 5  # columns that the second scoring adds


class Proposer:
    def __init__(self, tensors: Tensors) -> None:
        """Each tensor has one slice for each network."""
        prefix = "proposer."
        self._weights = {
            k.removeprefix(prefix): v for k, v in tensors.items() if k.startswith(prefix)
        }

    def _layer(self, name: str, inputs: Floats) -> Floats:
        outputs: Floats = inputs @ self._weights[f"{name}.weight"]
        outputs += self._weights[f"{name}.bias"]
        return outputs

    def logits(self, features: Features) -> Floats:
        """By network and pair."""
        mention, claim, layer = features.mention, features.claim, self._layer
        mentions = np.maximum(layer("mention", features.mentions), 0)
        claims = np.maximum(layer("claim", features.claims), 0)
        hidden = layer("pair", features.pairs)
        hidden += layer("of_mention", mentions).take(mention, 1)
        hidden += layer("of_claim", claims).take(claim, 1)
        hidden += layer("product", mentions.take(mention, 1) * claims.take(claim, 1))
        np.maximum(hidden, 0, out=hidden)
        first = layer("first", hidden)[..., 0]
        second = layer("again", hidden) + layer("rivals", _rivals(features, sigmoid(first)))
        return first + layer("second", np.maximum(second, 0))[..., 0]


def _rivals(features: Features, likely: Floats) -> Floats:
    """The pair's own chance; and those of the other pairs, and the other agreeing ones, that have
    its mention, and its fact."""
    columns = [likely]
    for owners in (features.mention, features.claim):
        for own in (likely, likely * features.pairs[:, 0]):
            totals = np.array([np.bincount(owners, row) for row in own], np.float32)
            columns.append(np.minimum(totals.take(owners, 1) - own, 2))
    return np.stack(columns, -1)


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(0.5 * logits)
    return chances
