"""Training of the summarizer. It needs the torch extra."""
