"""A drop-in for the rouge-score package: `from factsum.rouge_score import rouge_scorer`."""

from factsum.rouge_score import io, rouge_scorer, scoring, tokenize, tokenizers

__all__ = ["io", "rouge_scorer", "scoring", "tokenize", "tokenizers"]
