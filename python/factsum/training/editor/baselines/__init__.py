"""The paper's encoder-decoder baselines. They are research code, and need the torch extra."""
