"""The trainable twin of summarization/encoded/siamese.py, and a plain encoder as a matcher."""

import os
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers.utils.hub import cached_file

from factsum.io.files import PathLike, read_text
from factsum.io.jsonl import parse_json
from factsum.summarization.encoded.siamese import Siamese
from factsum.summarization.encoded.windows import SHORTEST_WINDOW
from factsum.summarization.presets import PRESETS
from factsum.summarization.stages import Model
from factsum.training.devices import torch_device
from factsum.training.transformer.encoder import Encoder


class Embedder(nn.Module):
    """Texts as unit vectors. A long text gets the mean of its windows' vectors."""

    def __init__(self, encoder: Encoder, pooling: str) -> None:
        super().__init__()
        self.encoder, self.pooling = encoder, pooling

    def forward(self, texts: Sequence[Sequence[str]]) -> Tensor:
        """A row for each list of sentences."""
        framed = self.encoder.framer.frame([" ".join(sentences) for sentences in texts])
        windows = [part for parts in framed for part in parts]
        device = self.encoder.device
        owners = torch.repeat_interleave(torch.tensor([len(parts) for parts in framed])).to(device)
        sums = torch.zeros(len(texts), self.encoder.width, device=device)
        for rows, states, mask in self.encoder.read(windows):
            if self.pooling == "first":
                vectors = states[:, 0]
            else:
                vectors = (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
            sums = sums.index_put((owners[rows],), vectors, accumulate=True)
        return functional.normalize(sums)


def untrained_matcher(name: PathLike, extractor: Model, device: str) -> Siamese:
    """A plain encoder as it is. A sentence-transformers model keeps its own pooling and window."""
    place = torch_device(device)
    window = _settings(name, "sentence_bert_config.json").get("max_seq_length")
    encoder = Encoder.pretrained(name)
    if type(window) is int and SHORTEST_WINDOW <= window < encoder.framer.window:
        encoder.framer.window = window
    pooling = _settings(name, "1_Pooling/config.json")
    mean = pooling.get("pooling_mode_mean_tokens") or pooling.get("pooling_mode") == "mean"
    encoder.to(place).eval()
    return Siamese(encoder, "mean" if mean else "first", extractor, PRESETS["cnndm"])


def _settings(name: PathLike, file: str) -> dict[str, Any]:
    try:
        path = cached_file(os.fspath(name), file)
    except OSError:  # a plain encoder has no such file
        return {}
    settings = parse_json(read_text(path), path) if path else {}
    return settings if isinstance(settings, dict) else {}
