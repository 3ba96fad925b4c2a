"""Sentences, words and alignments."""
