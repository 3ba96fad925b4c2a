"""Fact-based editing: link, update, mask, decode, unmask, verify."""
