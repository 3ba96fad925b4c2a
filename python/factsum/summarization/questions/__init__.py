"""Summaries for a question: how likely each sentence is to answer it."""
