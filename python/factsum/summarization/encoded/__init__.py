"""Summarizers that read with a transformer encoder, whether the native one or PyTorch's."""
