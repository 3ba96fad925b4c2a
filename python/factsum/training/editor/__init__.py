"""Training of the editor. It needs the torch extra."""
