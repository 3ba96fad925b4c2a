"""The training loop that both models share. It needs the torch extra."""
