"""`factsum train`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from factsum._arguments import thread_count
from factsum.cli.options import Device, Ext, Extractor, PresetName, Seed, Sel, Threads, preset_of
from factsum.errors import require_torch

app = typer.Typer(help="Train a model on your own data. This needs the torch extra.")

Output = Annotated[
    Path, typer.Option("--output", "-o", metavar="FOLDER", help="The model folder to write.")
]
Valid = Annotated[list[Path], typer.Option(help="Held-out data, which chooses the best weights.")]
Epochs = Annotated[int, typer.Option(min=1, help="How many passes to make over the data.")]
Rate = Annotated[float, typer.Option(help="The peak learning rate.")]
BatchSize = Annotated[int, typer.Option(min=1, help="How many examples make one update.")]
Resume = Annotated[bool, typer.Option("--resume", help="Go on from the folder's checkpoint.")]

Labelled = Annotated[
    list[Path], typer.Argument(help='JSONL of {"text", "summary"}, labelled or not.')
]
EncoderName = Annotated[str, typer.Option(help="A Hugging Face encoder's id or folder.")]
Window = Annotated[
    int | None,
    typer.Option(help="How many tokens the encoder reads at once.", show_default="up to 512"),
]
Dropout = Annotated[
    float | None,
    typer.Option(min=0, max=0.9, help="The encoder's dropout rate.", show_default="its own"),
]
Passes = Annotated[
    int, typer.Option(min=0, help="How many passes to make; 0 saves the untrained start.")
]
Scale = Annotated[
    float, typer.Option(help="The rate is this times min(step^-0.5, step * warmup^-1.5).")
]
Steps = Annotated[
    int | None, typer.Option(min=1, help="Make this many updates in all, in place of --epochs.")
]
WarmUp = Annotated[int, typer.Option(min=1, help="For how many steps the learning rate rises.")]
MicroBatch = Annotated[
    int, typer.Option(min=1, help="How many documents to hold in memory at once.")
]


@app.command()
def summarizer(
    files: Annotated[list[Path], typer.Argument(help='JSONL files of {"text", "summary"}.')],
    valid: Valid,
    output: Output,
    init: Annotated[
        str | None, typer.Option(metavar="MODEL", help="Start from this summarizer, such as small.")
    ] = None,
    vectors: Annotated[
        str,
        typer.Option(
            metavar="ENCODER", help="Without --init, the encoder whose word vectors to start from."
        ),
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
    from factsum.training.loop import Run
    from factsum.training.summarizer.task import train_summarizer

    run = Run(output, epochs, learning_rate, batch_size, seed, thread_count(threads), resume)
    train_summarizer(files, valid, run, init=init, vectors=vectors)


@app.command()
def ranker(
    files: Annotated[
        list[Path], typer.Argument(help="JSONL of questions, with their answers or evidence.")
    ],
    valid: Valid,
    output: Output,
    encoder: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", help="A sentence encoder's folder.", show_default="all-MiniLM-L6-v2"
        ),
    ] = None,
    epochs: Epochs = 10,
    learning_rate: Rate = 0.02,
    batch_size: BatchSize = 32,
    seed: Seed = 0,
    threads: Threads = None,
    resume: Resume = False,
) -> None:
    """Train a ranker, which finds the sentences that answer a question."""
    require_torch("training")
    from factsum.training.loop import Run
    from factsum.training.ranker.task import train_ranker

    run = Run(output, epochs, learning_rate, batch_size, seed, thread_count(threads), resume)
    train_ranker(files, valid, run, encoder=encoder)


@app.command()
def head(
    files: Annotated[list[Path], typer.Argument(help='JSONL files of {"text", "summary"}.')],
    valid: Valid,
    output: Output,
    encoder: EncoderName = "facebook/bart-large-cnn",
    cache: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", help="A folder that keeps the encoder's states between runs."
        ),
    ] = None,
    epochs: Epochs = 4,
    learning_rate: Rate = 0.001,
    batch_size: BatchSize = 4,
    seed: Seed = 0,
    device: Device = "cpu",
    threads: Threads = None,
    resume: Resume = False,
) -> None:
    """Fit a model like large: a head on a frozen encoder, over the small summarizer."""
    require_torch("training", "transformers")
    from factsum.training.loop import Run
    from factsum.training.summarizer.head import train_head

    run = Run(
        output, epochs, learning_rate, batch_size, seed, thread_count(threads), resume, device
    )
    train_head(files, valid, run, encoder=encoder, cache=cache)


@app.command()
def extractor(
    files: Labelled,
    valid: Valid,
    output: Output,
    encoder: EncoderName = "google-bert/bert-base-uncased",
    preset: PresetName = "cnndm",
    sel: Sel = None,
    window: Window = None,
    dropout: Dropout = None,
    epochs: Passes = 3,
    learning_rate: Scale = 0.002,
    warm_up: WarmUp = 10000,
    batch_size: BatchSize = 32,
    micro_batch: MicroBatch = 4,
    seed: Seed = 0,
    device: Device = "cpu",
    threads: Threads = None,
    resume: Resume = False,
) -> None:
    """Train BertExt, a sentence extractor, on greedy-oracle labels."""
    require_torch("training", "transformers")
    from factsum.training.loop import Run
    from factsum.training.summarizer.matchsum import Recipe, train_extractor

    recipe = Recipe(files, valid, encoder, preset_of(preset, None, sel), window, dropout)
    schedule = (epochs, learning_rate, batch_size, seed)
    run = Run(output, *schedule, thread_count(threads), resume, device, warm_up, micro_batch)
    train_extractor(recipe, run)


@app.command()
def matcher(
    files: Labelled,
    valid: Valid,
    output: Output,
    encoder: EncoderName = "google-bert/bert-base-uncased",
    extractor: Extractor = "small",
    preset: PresetName = "cnndm",
    ext: Ext = None,
    sel: Sel = None,
    pooling: Annotated[
        Literal["first", "mean"],
        typer.Option(help="Represent a text by its first token's vector, or by the mean."),
    ] = "first",
    candidates: Annotated[
        int | None,
        typer.Option(
            min=2, help="How many candidates to draw for each document.", show_default="all"
        ),
    ] = None,
    window: Window = None,
    dropout: Dropout = None,
    epochs: Passes = 5,
    learning_rate: Scale = 0.002,
    warm_up: WarmUp = 10000,
    batch_size: BatchSize = 32,
    micro_batch: MicroBatch = 2,
    seed: Seed = 0,
    device: Device = "cpu",
    threads: Threads = None,
    resume: Resume = False,
) -> None:
    """Train MatchSum's Siamese matcher. Its folder gets a copy of the extractor."""
    require_torch("training", "transformers")
    from factsum.training.loop import Run
    from factsum.training.summarizer.matchsum import Recipe, train_matcher

    recipe = Recipe(files, valid, encoder, preset_of(preset, ext, sel), window, dropout)
    schedule = (epochs, learning_rate, batch_size, seed)
    run = Run(output, *schedule, thread_count(threads), resume, device, warm_up, micro_batch)
    train_matcher(recipe, run, extractor=extractor, pooling=pooling, candidates=candidates)


@app.command()
def editor(
    files: Annotated[list[Path], typer.Argument(help="JSONL files from `factsum make-edits`.")],
    valid: Valid,
    output: Output,
    preset: Annotated[
        Literal["small", "webedit", "rotoedit"],
        typer.Option(help="The network's sizes: the bundled editor's, or one of the paper's."),
    ] = "small",
    embedding: Annotated[
        int | None,
        typer.Option(min=1, help="The size of a word's vector.", show_default="the preset's"),
    ] = None,
    buffer: Annotated[
        int | None,
        typer.Option(
            min=2,
            help="The size of the states of the draft and the facts.",
            show_default="the preset's",
        ),
    ] = None,
    stream: Annotated[
        int | None,
        typer.Option(min=1, help="The size of the revision's state.", show_default="the preset's"),
    ] = None,
    baseline: Annotated[
        Literal["table-to-text", "text-to-text", "encdec-editor"] | None,
        typer.Option(help="Train one of the paper's baselines instead, for `factsum evaluate`."),
    ] = None,
    unmasked: Annotated[
        bool,
        typer.Option(
            "--unmasked",
            help="Read names as ordinary words and copy only from the facts, as the paper does."
            " Such a model is for `factsum evaluate`.",
        ),
    ] = False,
    epochs: Epochs = 4,
    steps: Steps = None,
    minutes: Annotated[
        float | None,
        typer.Option(help="Minutes of processor time to spend on updates, in place of --epochs."),
    ] = None,
    learning_rate: Rate = 0.003,
    batch_size: BatchSize = 96,
    seed: Seed = 0,
    threads: Threads = None,
    resume: Resume = False,
) -> None:
    """Train an editor, FactEditor, on drafts and their revisions."""
    require_torch("training")
    from factsum.training.editor.command import PRESETS, train_editor
    from factsum.training.loop import Run

    given = {"embedding": embedding, "buffer": buffer, "stream": stream}
    sizes = replace(PRESETS[preset], **{name: size for name, size in given.items() if size})
    run = Run(output, epochs, learning_rate, batch_size, seed, thread_count(threads), resume)
    train_editor(
        files, valid, replace(run, steps=steps, minutes=minutes), sizes, baseline, not unmasked
    )


@app.command()
def reader(
    files: Annotated[list[Path], typer.Argument(help='JSONL of {"facts", "text"}, with marks.')],
    valid: Valid,
    output: Output,
    unaligned: Annotated[
        list[Path] | None, typer.Option(help="JSONL of true texts and their facts, with no marks.")
    ] = None,
    encoder: Annotated[
        str, typer.Option(help="A Hugging Face encoder's id or folder, or a reader to go on from.")
    ] = "cross-encoder/ms-marco-MiniLM-L6-v2",
    rank: Annotated[
        int,
        typer.Option(
            min=0, help="Learn and store only changes of this rank to the encoder; 0 trains it all."
        ),
    ] = 0,
    teacher: Annotated[
        str | None, typer.Option(metavar="READER", help="A better reader to learn from.")
    ] = None,
    proposer: Annotated[
        str | None,
        typer.Option(
            metavar="READER",
            help="Reuse this first stage, such as fast. List its training files first.",
        ),
    ] = None,
    proposer_epochs: Annotated[
        int, typer.Option(min=1, help="How many passes train the first stage, the proposer.")
    ] = 10,
    epochs: Annotated[
        int,
        typer.Option(min=0, help="How many passes train the encoder; 0 makes a reader like fast."),
    ] = 3,
    steps: Steps = None,
    learning_rate: Rate = 0.00015,
    batch_size: BatchSize = 16,
    bfloat16: Annotated[
        bool,
        typer.Option(
            "--bfloat16", help="Train in bfloat16: faster if the processor has it, else far slower."
        ),
    ] = False,
    seed: Seed = 0,
    device: Device = "cpu",
    threads: Threads = None,
    resume: Resume = False,
) -> None:
    """Train a reader for fix and check. The proposer alone is saved too, in OUTPUT/fast."""
    require_torch("training", "transformers")
    from factsum.training.loop import Run
    from factsum.training.reader.command import train_reader
    from factsum.training.reader.marked import read_marked

    run = Run(
        output, epochs, learning_rate, batch_size, seed, thread_count(threads), resume, device
    )
    train_reader(
        read_marked(files, unaligned or ()),
        read_marked(valid),
        replace(run, steps=steps),
        encoder=encoder,
        rank=rank,
        proposer=proposer,
        proposer_epochs=proposer_epochs,
        teacher=teacher,
        bfloat16=bfloat16,
    )
