"""The editor's public face."""

import functools
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from factsum._arguments import gpu_number, require_cpu, thread_count
from factsum.checking.checker import tables_for
from factsum.checking.drafts import Draft, Mended, Text, as_drafts
from factsum.checking.reader.loading import open_reader
from factsum.checking.results import Revision
from factsum.checking.rewording import reworded
from factsum.checking.updates import Updater
from factsum.editing.decoding import Step
from factsum.editing.loading import open_decoder
from factsum.editing.options import Options
from factsum.editing.reviser import Reviser
from factsum.errors import DeviceError, FactsumWarning, InputError, ModelError, require_torch
from factsum.facts.table import Facts, facts_for_one_text
from factsum.io.files import PathLike
from factsum.models.folder import StoredModel, bundled_models, load_model
from factsum.models.reloading import Reloadable, pinned, reloadable

_CHUNK = 48  # drafts a thread, linked and decoded together; more only burden the garbage collector
_GPU_CHUNK = 1024


class Editor(Reloadable):
    """A loaded editor, for editing many drafts.

    Make one with `load`. Several threads may use it at once.
    """

    def __init__(
        self,
        stored: StoredModel,
        backend: str,
        threads: int,
        device: str = "cpu",
        reader: PathLike = "small",
    ) -> None:
        self._reader = open_reader(reader, threads)
        self._chunk = _CHUNK * threads if device == "cpu" else _GPU_CHUNK
        self._phrasebook, self._decode = open_decoder(stored, backend, threads, device)

    @classmethod
    def load(
        cls,
        model: PathLike = "small",
        *,
        backend: str = "native",
        device: str = "cpu",
        threads: int | None = None,
        reader: PathLike = "small",
    ) -> "Editor":
        """Load an editor, and the reader that finds its stale values.

        Args:
            model: A bundled editor's name, a folder from `factsum train editor`, or a Hugging Face
                id.
            backend: "native"; "int8", which decodes about twice as fast on a CPU but may settle a
                near tie otherwise; or "torch", the PyTorch reference, on PyTorch's own threads.
            device: Where decoding runs: "cpu", "cuda" or "cuda:N". The rest always runs on the CPU.
            threads: How many threads to use. By default, one for each core that the process may
                use.
            reader: The model that decides which fact a value states: "small", "large", "fast", a
                folder from `factsum train reader`, or a Hugging Face id.
        """
        if backend not in ("native", "int8", "torch"):
            raise InputError(f"backend must be 'native', 'int8' or 'torch', not {backend!r}")
        if backend == "torch":
            require_torch("backend 'torch'")
        if backend == "int8":
            require_cpu("backend 'int8'", device)
        gpu_number(device)
        threads = thread_count(threads)
        stored = load_model(model, "editor")
        try:
            return reloadable(
                cls(stored, backend, threads, device, reader),
                cls.load,
                model=pinned(model, "editor"),
                backend=backend,
                device=device,
                threads=threads,
                reader=pinned(reader, "reader"),
            )
        except DeviceError:
            raise
        except InputError as error:
            raise ModelError(f"cannot load model {model}: {error}") from None

    def edit_batch(
        self,
        drafts: Iterable[Text | Draft],
        fact_lists: Iterable[Iterable[Any]],
        *,
        add: bool = True,
        remove: bool = True,
        update: bool = True,
        format: str | None = None,
    ) -> list[Revision]:
        """Edit each draft against its own facts, as `factsum.edit` does.

        Args:
            drafts: The strings, Paths or Documents to edit.
            fact_lists: One table of facts for each draft.
            add: Add the facts that the draft lacks.
            remove: Remove each name, number and date that no fact holds, with its clause. Pass
                False if the table is partial.
            update: Replace the values that disagree with their facts.
            format: The markup of a string: "markdown", "html" or "latex". By default it is plain
                text.

        Returns:
            The revision of each draft, in order.
        """
        opened = as_drafts("drafts", drafts, format)
        tables = tables_for(opened, fact_lists, noun="drafts")
        revisions = []
        for at, mended in enumerate(self._revise(opened, tables, Options(add, remove, update))):
            _warn_of_loss(mended, f"drafts[{at}]" if len(opened) > 1 else "the draft")
            revisions.append(mended.revision())
        return revisions

    def _revise(
        self, drafts: Sequence[Draft], tables: Sequence[Facts], options: Options
    ) -> Iterator[Mended]:
        for first in range(0, len(drafts), self._chunk):
            chunk = slice(first, first + self._chunk)
            pairs = [*zip(drafts[chunk], tables[chunk], strict=True)]
            revisers = [
                Reviser(draft.view, Updater(table, self._reader), options, self._phrasebook)
                for draft, table in pairs
            ]
            self._drive(revisers)
            for (draft, table), reviser in zip(pairs, revisers, strict=True):
                yield reworded(draft, reviser.result(), table)

    def _drive(self, revisers: list[Reviser]) -> None:
        """Run the revisers side by side, with one call of the decoder for each round."""
        runs = (reviser.run() for reviser in revisers)
        waiting = [(run, windows) for run in runs if (windows := next(run, None))]
        while waiting:
            batch = [
                self._phrasebook.vocabulary.encode(w) for _, windows in waiting for w in windows
            ]
            decoded, answered, waiting = iter(self._decode(batch)), waiting, []
            for run, windows in answered:
                steps: list[list[Step]] = [next(decoded) for _ in windows]
                try:
                    waiting.append((run, run.send(steps)))
                except StopIteration:
                    continue


def revise(editor: Editor, draft: Draft, facts: Facts, options: Options) -> Mended:
    """One draft, with what the command needs to write its file."""
    mended = next(editor._revise([draft], [facts], options))
    _warn_of_loss(mended, "the draft", depth=2)
    return mended


def revise_quietly(
    editor: Editor, drafts: Iterable[Text | Draft], fact_lists: Iterable[Any], options: Options
) -> list[tuple[Revision, str]]:
    """For callers that report by themselves: each revision, and its warning of loss or ""."""
    opened = as_drafts("drafts", drafts, None)
    revised = editor._revise(opened, tables_for(opened, fact_lists, noun="drafts"), options)
    return [(mended.revision(), _loss(mended, "the draft")) for mended in revised]


def _loss(mended: Mended, name: str) -> str:
    removals = (fix.edit for fix in mended.made if fix.edit.op == "remove")
    removed, size = sum(len(e.old) - len(e.new) for e in removals), len(mended.draft.view.strip())
    if 3 * removed <= size:
        return ""
    return (
        f"over a third of {name} was removed ({removed / size:.0%}), as unsupported; "
        "to correct values and keep the rest, use `fix`"
    )


def _warn_of_loss(mended: Mended, name: str, depth: int = 1) -> None:
    """`depth` counts our own calls between the user's line and this one."""
    if message := _loss(mended, name):
        warnings.warn(message, FactsumWarning, stacklevel=depth + 2)


_load_bundled = functools.cache(Editor.load)


def edit(
    draft: Text,
    facts: Iterable[Any],
    *,
    add: bool = True,
    remove: bool = True,
    update: bool = True,
    model: PathLike = "small",
    reader: PathLike = "small",
    format: str | None = None,
) -> Revision:
    """Make a draft say all the facts of a table, and no others.

    Words are added and removed only in prose, and no file is written. A warning says if over a
    third of the draft is removed.

    Args:
        draft: A string, the Path of a file, or a Document. Offsets refer to its source.
        facts: A `Facts` table, or anything that `Facts` takes. It is taken to be complete.
        add: Add the facts that the draft lacks.
        remove: Remove each name, number and date that no fact holds, with its clause. Pass False if
            the table is partial.
        update: Replace the values that disagree with their facts.
        model: A bundled editor's name, a folder from `factsum train editor`, or a Hugging Face id.
        reader: The model that decides which fact a value states: "small", "large", "fast", a folder
            from `factsum train reader`, or a Hugging Face id.
        format: The markup of a string: "markdown", "html" or "latex". By default it is plain text.

    Returns:
        The new text, its edits, and what was left alone, with the reasons.
    """
    opened, table = Draft(draft, format, "draft"), facts_for_one_text(facts)
    bundled = isinstance(model, str) and model in bundled_models("editor")
    bundled = bundled and isinstance(reader, str) and reader in bundled_models("reader")
    editor = (
        _load_bundled(str(model), reader=str(reader))
        if bundled
        else Editor.load(model, reader=reader)
    )
    return revise(editor, opened, table, Options(add, remove, update)).revision()
