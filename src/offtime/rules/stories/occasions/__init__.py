"""Boxes and events that find their people in the cast, and begin a story about them."""
