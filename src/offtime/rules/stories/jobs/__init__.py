"""Patrons and their jobs, from the offer to the hidden truth."""
