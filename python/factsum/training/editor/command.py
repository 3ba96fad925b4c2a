"""`factsum train editor`."""

from pathlib import Path

from factsum.errors import InputError
from factsum.io.progress import report
from factsum.training.editor.baselines.inputs import Baseline
from factsum.training.editor.baselines.task import BaselineTask
from factsum.training.editor.data.examples import read_examples
from factsum.training.editor.data.stories import parts
from factsum.training.editor.network import Sizes
from factsum.training.editor.task import EditorTask
from factsum.training.loop import Run, fit

PRESETS = {
    "small": Sizes(128, 128, 256),
    "webedit": Sizes(300, 300, 600),
    "rotoedit": Sizes(100, 200, 200),
}


def train_editor(
    train: list[Path],
    valid: list[Path],
    run: Run,
    sizes: Sizes,
    baseline: Baseline | None,
    masked: bool = True,
) -> None:
    if sizes.buffer % 2:
        raise InputError(f"the buffer has two directions, so its size must be even: {sizes.buffer}")
    if not masked and baseline not in (None, "encdec-editor"):
        raise InputError(f"--unmasked is for FactEditor and encdec-editor, not for {baseline}")
    run.prepare()
    held = [example for path in valid for example in read_examples(path)]
    examples = [
        part
        for path in train
        for example in read_examples(path)
        for part in parts(example, teaching=True)
    ]
    report(f"{len(examples):,} training and {len(held):,} validation examples")
    if baseline is None:
        fit(EditorTask(examples, held, sizes, run.threads, masked), run)
    else:
        fit(BaselineTask(examples, held, sizes, run.threads, baseline, masked), run)
