"""Training the ranker behind summaries for a question."""
