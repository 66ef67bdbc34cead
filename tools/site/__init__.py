"""Builds the static edition: `python -m tools.site DIR`."""
