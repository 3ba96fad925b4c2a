"""Editing examples, made from pairs of facts and text. None of this needs torch."""
