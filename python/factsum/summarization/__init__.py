"""Extractive summaries: split, score, prune, enumerate, match."""
