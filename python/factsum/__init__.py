"""Summaries and edits that keep text true to its source."""

from factsum.checking.checker import Checker, check, fix
from factsum.documents.document import Document
from factsum.documents.opening import read_document
from factsum.editing.editor import Editor, edit
from factsum.errors import FactsumError, FactsumWarning
from factsum.facts.files import read_facts
from factsum.facts.table import Facts
from factsum.metrics.candidates import candidates, candidates_batch, oracle
from factsum.metrics.edits import bleu, exact_match, fidelity, sari
from factsum.metrics.rouge import rouge
from factsum.summarization.summarizer import Summarizer, summarize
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
]
