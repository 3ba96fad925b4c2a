"""`factsum train reader`: the proposer first, and then the encoder."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch

from factsum.errors import InputError
from factsum.io.progress import report
from factsum.models.encoder import Encoder as NativeEncoder
from factsum.models.encoder import quantised
from factsum.models.folder import Tensors, load_model
from factsum.training import checkpoint
from factsum.training.loop import Run, fit, stored_tensors
from factsum.training.reader.marked import read_marked
from factsum.training.reader.tasks import ProposerTask, RereaderTask
from factsum.training.transformer.encoder import Encoder

FAST = "fast"  # the folder, inside the reader's, of the proposer alone
_REVISIONS = {"cross-encoder/ms-marco-MiniLM-L6-v2": "233902d25c440f23af6f7d6e94d2946bac0bee0a"}
_WIDTH = 64  # of a word vector
_PROPOSER_RATE, _PROPOSER_BATCH = 0.004, 24


def train_reader(
    files: Sequence[Path],
    valid: Sequence[Path],
    run: Run,
    *,
    encoder: str,
    proposer_epochs: int,
    bfloat16: bool,
) -> None:
    """With no epochs in `run`, only the proposer is trained."""
    first = replace(
        run,
        folder=run.folder / FAST if run.epochs else run.folder,
        epochs=proposer_epochs,
        learning_rate=_PROPOSER_RATE,
        batch_size=_PROPOSER_BATCH,
        device="cpu",
    )
    begun = (run.folder / checkpoint.FILE_NAME).exists()
    (first if run.resume and not begun else run).prepare()
    documents, held_out = read_marked(files), read_marked(valid)
    if not any(mark.right for document in held_out for mark in document.marks):
        raise InputError("the validation documents need stale values, such as ⟦0:£229|£249⟧")
    base = Encoder.pretrained(encoder, revision=_REVISIONS.get(encoder))
    NativeEncoder(
        base.model.config.to_dict(), stored_tensors(base.model), 1
    )  # refuses other shapes
    report(f"The proposer, on {len(documents):,} documents")
    vectors = _word_vectors(base.model.get_input_embeddings().weight.detach())
    fit(ProposerTask(documents, held_out, base.tokenizer_json, vectors), first)
    if run.epochs:
        report("The encoder")
        torch.manual_seed(run.seed)
        proposer = load_model(first.folder, "reader")
        task = RereaderTask(documents, held_out, proposer, base.model, bfloat16)
        fit(task, replace(run, resume=run.resume and begun))


def _word_vectors(table: torch.Tensor) -> Tensors:
    """The principal components of the pieces' vectors, without the first, which tells frequency."""
    table = table.double() - table.double().mean(0)
    axes = torch.linalg.eigh(table.T @ table).eigenvectors.flip(1)[:, 1 : _WIDTH + 1]
    return quantised({"vectors": (table @ axes).float().numpy()})
