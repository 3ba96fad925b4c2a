"""BertExt (Liu and Lapata, 2019): a marker token before each sentence, and a sigmoid on each."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from factsum.models.folder import StoredModel
from factsum.summarization.limits import Limits
from factsum.summarization.presets import Preset
from factsum.summarization.ranking import Ranking
from factsum.summarization.source import Source
from factsum.summarization.stages import Choice
from factsum.training.devices import torch_device
from factsum.training.transformer.encoder import Encoder, load_weights

PLACES = 24  # sentence numbers 0 to 7 apart, then three to each doubling


class BertExt(nn.Module):
    native = False

    def __init__(self, encoder: Encoder, preset: Preset) -> None:
        super().__init__()
        self.encoder, self.preset = encoder, preset
        self.head = nn.Linear(encoder.width, 1)
        # Every window starts at position 0, so a sentence's place in the document is added here.
        self.place = nn.Parameter(torch.zeros(PLACES))
        nn.init.constant_(self.head.bias, -2.0)

    @classmethod
    def from_stored(cls, stored: StoredModel, device: str) -> "BertExt":
        model = cls(Encoder.shaped_like(stored), Preset.of(stored.config.get("preset")))
        load_weights(model, stored)
        return model.to(torch_device(device)).eval()

    def as_config(self) -> dict[str, object]:
        preset = self.preset.as_config()
        return {"architecture": "bertext", "preset": preset, **self.encoder.as_config()}

    def forward(self, documents: Sequence[Sequence[str]]) -> Tensor:
        """The logits of all the documents' sentences, end to end.

        A window holds whole sentences. One that is longer than a window is read in parts, and
        gets their mean.
        """
        windows: list[list[int]] = []
        markers: list[list[tuple[int, int]]] = []  # in each window: position, and sentence
        numbers: list[int] = []
        for sentences in documents:
            room = 0
            for number, parts in enumerate(self.encoder.frame(sentences)):
                for part in parts:
                    if len(part) > room:
                        windows.append([])
                        markers.append([])
                    markers[-1].append((len(windows[-1]), len(numbers)))
                    windows[-1] += part
                    room = self.encoder.window - len(windows[-1])
                numbers.append(number)

        device = self.encoder.device
        sums, counts = torch.zeros(2, len(numbers), device=device)
        for rows, states, _ in self.encoder.read(windows):
            found = [(at, *marker) for at, row in enumerate(rows) for marker in markers[row]]
            row, position, owner = torch.tensor(found, device=device).T
            sums = sums.index_add(0, owner, self.head(states[row, position])[:, 0])
            counts = counts + owner.bincount(minlength=len(numbers))
        number_of = torch.tensor(numbers, dtype=torch.float64)
        places = torch.where(number_of < 8, number_of, 8 + 3 * (number_of / 8).log2())
        logits: Tensor = sums / counts
        return logits + self.place[places.long().clamp(max=PLACES - 1).to(device)]

    @torch.inference_mode()
    def score(self, sources: Sequence[Source], threads: int) -> list[list[float]]:
        # One document at a time, so that no score depends on its batch mates.
        return [self([source.texts]).sigmoid().tolist() for source in sources]

    def choose(self, sources: Sequence[Source], limits: Limits, threads: int) -> list[Choice]:
        return [
            Choice(sorted(Ranking(source, scores, limits).top(self.preset.size)), scores)
            for source, scores in zip(sources, self.score(sources, threads), strict=True)
        ]
