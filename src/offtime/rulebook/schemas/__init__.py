"""One schema for each section of `data/`."""
