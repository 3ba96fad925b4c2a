"""Which fact each value of a text states, whether it is right, and its fix."""
