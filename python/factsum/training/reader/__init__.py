"""Training of the reader, on documents in which each stated fact is marked."""
