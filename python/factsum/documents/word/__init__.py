"""DOCX: reading it, and writing tracked changes and comments."""
