"""BertExt and the Siamese matcher. They need the torch extra, and are imported on first use."""
