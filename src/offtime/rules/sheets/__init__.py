"""Reading the characters that players already have: stat blocks, forms and saved files."""
