"""`factsum train`."""

from pathlib import Path
from typing import Annotated

import typer

from factsum._arguments import thread_count
from factsum.cli.options import Seed, Threads
from factsum.errors import require_torch

app = typer.Typer(help="Train a model (needs the torch extra).", no_args_is_help=True)

Output = Annotated[Path, typer.Option("--output", "-o", help="The model folder to write.")]
Valid = Annotated[list[Path], typer.Option(help="Validation file; repeat it for several.")]
Epochs = Annotated[int, typer.Option(min=1, help="Passes over the training data.")]
Rate = Annotated[float, typer.Option(help="The peak learning rate.")]
BatchSize = Annotated[int, typer.Option(min=1, help="Examples in one update.")]
Resume = Annotated[bool, typer.Option("--resume", help="Go on from the folder's checkpoint.")]


@app.command()
def summarizer(
    files: Annotated[list[Path], typer.Argument(help='JSONL files of {"text", "summary"}.')],
    valid: Valid,
    output: Output,
    init: Annotated[str | None, typer.Option(help="Adapt this model, such as small.")] = None,
    vectors: Annotated[
        str, typer.Option(help="Without --init: the encoder whose word vectors to start from.")
    ] = "sentence-transformers/all-MiniLM-L6-v2",
    epochs: Epochs = 3,
    learning_rate: Rate = 0.002,
    batch_size: BatchSize = 16,
    seed: Seed = 0,
    threads: Threads = None,
    resume: Resume = False,
) -> None:
    """Train the small summarizer on pairs of text and summary."""
    require_torch("training")
    from factsum.summarization.training.task import train_summarizer
    from factsum.training.loop import Run

    run = Run(output, epochs, learning_rate, batch_size, seed, thread_count(threads), resume)
    train_summarizer(files, valid, run, init=init, vectors=vectors)


@app.command()
def editor(
    files: Annotated[list[Path], typer.Argument(help="JSONL files from `factsum make-edits`.")],
    valid: Valid,
    output: Output,
    embedding: Annotated[int, typer.Option(min=1, help="The size of a word's vector.")] = 128,
    buffer: Annotated[int, typer.Option(min=2, help="The size of buffer and memory.")] = 128,
    stream: Annotated[int, typer.Option(min=1, help="The size of the stream.")] = 256,
    epochs: Epochs = 4,
    learning_rate: Rate = 0.003,
    batch_size: BatchSize = 96,
    seed: Seed = 0,
    threads: Threads = None,
    resume: Resume = False,
) -> None:
    """Train FactEditor on editing examples."""
    require_torch("training", "sacrebleu")
    from factsum.editing.training.network import Sizes
    from factsum.editing.training.task import train_editor
    from factsum.training.loop import Run

    run = Run(output, epochs, learning_rate, batch_size, seed, thread_count(threads), resume)
    train_editor(files, valid, run, Sizes(embedding, buffer, stream))
