"""Starting word-piece vectors, from a BERT-style encoder's embedding table."""

import re
from pathlib import Path

import safetensors
import torch

from factsum.errors import ModelError
from factsum.io.files import read_text
from factsum.models.folder import fetch_from_hub

UNKNOWN = "[UNK]"
_PIECE = re.compile(r"(?:##)?[^\W_]+")
_SPREAD = 0.3  # the vectors' standard deviation, near that of the other features


def pretrained_vectors(encoder: str, width: int) -> tuple[list[str], torch.Tensor]:
    """The pieces that words can be made of, and their first `width` principal components."""
    files = ("vocab.txt", "model.safetensors")
    folder = Path(encoder) if Path(encoder).is_dir() else fetch_from_hub(encoder, *files)
    pieces = read_text(folder / files[0], "utf-8").removesuffix("\n").split("\n")
    try:
        with safetensors.safe_open(folder / files[1], "pt") as file:
            names = [name for name in file.keys() if name.endswith("word_embeddings.weight")]  # noqa: SIM118
            table = file.get_tensor(names[0]).double() if names else None
    except (OSError, safetensors.SafetensorError) as error:
        raise ModelError(f"{folder / files[1]}: cannot read the weights: {error}") from None
    if table is None or UNKNOWN not in pieces or len(table) < len(pieces):
        raise ModelError(f"{encoder}: not a BERT-style encoder with a WordPiece vocabulary")

    usable = [
        i for i, piece in enumerate(pieces) if _PIECE.fullmatch(piece) and piece == piece.lower()
    ]
    rows = [pieces.index(UNKNOWN), *usable]
    table = table[rows] - table[rows].mean(0)
    axes = torch.linalg.eigh(table.T @ table).eigenvectors.flip(1)[:, :width]
    vectors = table @ axes
    return [pieces[row] for row in rows], (vectors * _SPREAD / vectors.std()).float()
