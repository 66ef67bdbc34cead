"""Personal combat, and animals."""
