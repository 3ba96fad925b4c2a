"""`factsum train reader`: the proposer first, and then the encoder."""

from collections.abc import Sequence
from dataclasses import replace

import torch

from factsum.checking.reader.loading import open_reader
from factsum.errors import InputError
from factsum.io.progress import report
from factsum.models.encoder import quantised
from factsum.models.folder import Tensors, load_model
from factsum.training import checkpoint
from factsum.training.loop import Run, fit
from factsum.training.reader.marked import Marked
from factsum.training.reader.starts import start_from
from factsum.training.reader.tasks import ProposerTask, RereaderTask

FAST = "fast"  # the folder, inside the reader's, of the proposer alone
_WIDTH = 64  # of a word vector
_PROPOSER_RATE, _PROPOSER_BATCH = 0.004, 24


def train_reader(
    documents: Sequence[Marked],
    valid: Sequence[Marked],
    run: Run,
    *,
    encoder: str,
    rank: int,
    proposer: str | None,
    proposer_epochs: int,
    teacher: str | None,
    bfloat16: bool,
) -> None:
    """With no epochs in `run`, only the proposer is trained."""
    first = replace(
        run,
        folder=run.folder / FAST if run.epochs else run.folder,
        epochs=proposer_epochs,
        steps=None,
        learning_rate=_PROPOSER_RATE,
        batch_size=_PROPOSER_BATCH,
        device="cpu",
    )
    begun = (run.folder / checkpoint.FILE_NAME).exists()
    (first if run.resume and not begun and not proposer else run).prepare()
    if not any(mark.right for document in valid for mark in document.marks):
        raise InputError("the validation documents need stale values, such as ⟦0:£229|£249⟧")
    if proposer and not run.epochs:
        raise InputError("with --proposer and no epochs, there is nothing to train")
    taught_by = open_reader(teacher, run.threads) if teacher else None
    if taught_by and taught_by.rereader is None:
        raise InputError(f"the teacher {teacher} has no encoder")
    frozen = torch.int8 if run.device == "cpu" else torch.float32
    start = start_from(encoder, rank, torch.bfloat16 if bfloat16 else frozen)
    if not proposer:
        report(f"The proposer, on {len(documents):,} documents")
        vectors = _word_vectors(start.network.encoder.get_input_embeddings().weight.detach())
        fit(ProposerTask(documents, valid, start.tokenizer, vectors), first)
    if run.epochs:
        report("The encoder")
        torch.manual_seed(run.seed)
        stored = load_model(proposer or first.folder, "reader")
        if "question" in stored.config:
            raise InputError(f"the proposer {proposer} has an encoder; give a reader like fast")
        if "encoder" in start.config and stored.tokenizer != start.tokenizer:
            raise InputError(f"the proposer {proposer} was made for another encoder's tokenizer")
        task = RereaderTask(documents, valid, stored, start, taught_by, bfloat16)
        fit(task, replace(run, resume=run.resume and begun))


def _word_vectors(table: torch.Tensor) -> Tensors:
    """The principal components of the pieces' vectors, without the first, which tells frequency."""
    table = table.double() - table.double().mean(0)
    axes = torch.linalg.eigh(table.T @ table).eigenvectors.flip(1)[:, 1 : _WIDTH + 1]
    return quantised({"vectors": (table @ axes).float().numpy()})
