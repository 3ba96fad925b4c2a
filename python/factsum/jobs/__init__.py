"""Corpus jobs: a record out for each record in, in order, resumable, on any number of workers."""
