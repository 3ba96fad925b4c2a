"""Finding the facts in a text: tokens, values, names, and which fact each belongs to."""
