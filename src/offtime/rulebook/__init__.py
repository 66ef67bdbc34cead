"""The TOML tables and story text, their schemas, and house rules."""
