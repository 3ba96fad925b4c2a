"""A compressor for retrieved documents, in the shape of LangChain's. It imports no LangChain."""

import copy
import itertools
from collections.abc import Sequence
from typing import Any

import factsum


class Compressor:
    """Keeps the sentences that answer the query. `limits` hold for all the documents together."""

    def __init__(self, **limits: Any) -> None:
        self.limits = limits

    def compress_documents(
        self, documents: Sequence[Any], query: str, callbacks: object = None
    ) -> list[Any]:
        texts = [document.page_content for document in documents]
        summary = factsum.summarize_documents(texts, query=query, **self.limits)
        kept = []
        for source, sentences in itertools.groupby(summary.sentences, lambda own: own.source):
            document = copy.copy(documents[source])  # with its id and its metadata
            document.page_content = " ".join(sentence.shown for sentence in sentences)
            kept.append(document)
        return kept
