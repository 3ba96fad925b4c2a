"""Summaries and edits that keep text true to its source."""

import importlib
from typing import TYPE_CHECKING

from factsum.errors import FactsumError, FactsumWarning

if TYPE_CHECKING:
    from factsum.checking.checker import Checker, check, fix
    from factsum.documents.document import Document
    from factsum.documents.opening import read_document
    from factsum.editing.editor import Editor, edit
    from factsum.facts.files import read_facts
    from factsum.facts.table import Facts
    from factsum.metrics.candidates import candidates, candidates_batch, oracle
    from factsum.metrics.edits import bleu, exact_match, fidelity, sari
    from factsum.metrics.rouge import rouge
    from factsum.summarization.functions import summarize, summarize_documents
    from factsum.summarization.summarizer import Summarizer
    from factsum.text.alignment import Action, align, align_batch
    from factsum.text.sentences import split_sentences

__version__ = "0.1.0"

__all__ = [
    "Action",
    "Checker",
    "Document",
    "Editor",
    "Facts",
    "FactsumError",
    "FactsumWarning",
    "Summarizer",
    "align",
    "align_batch",
    "bleu",
    "candidates",
    "candidates_batch",
    "check",
    "edit",
    "exact_match",
    "fidelity",
    "fix",
    "oracle",
    "read_document",
    "read_facts",
    "rouge",
    "sari",
    "split_sentences",
    "summarize",
    "summarize_documents",
]

# Each module is imported when one of its names is first used.
_NAMES = {
    "checking.checker": ("Checker", "check", "fix"),
    "documents.document": ("Document",),
    "documents.opening": ("read_document",),
    "editing.editor": ("Editor", "edit"),
    "facts.files": ("read_facts",),
    "facts.table": ("Facts",),
    "metrics.candidates": ("candidates", "candidates_batch", "oracle"),
    "metrics.edits": ("bleu", "exact_match", "fidelity", "sari"),
    "metrics.rouge": ("rouge",),
    "summarization.functions": ("summarize", "summarize_documents"),
    "summarization.summarizer": ("Summarizer",),
    "text.alignment": ("Action", "align", "align_batch"),
    "text.sentences": ("split_sentences",),
}

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        for module, names in _NAMES.items():
            if name in names:
                globals()[name] = getattr(importlib.import_module(f"factsum.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'factsum' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
