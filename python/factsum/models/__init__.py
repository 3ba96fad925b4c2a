"""Model folders, and the bundled weights."""
