"""Printers: the terminal, and HTML pages."""
