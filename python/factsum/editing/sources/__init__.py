"""Where facts come from: files and Python objects."""
