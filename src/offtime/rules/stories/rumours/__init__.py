"""Rumours: hearing one, following it up, and what a true one is worth."""
