"""Reading, writing and generating sector files."""
