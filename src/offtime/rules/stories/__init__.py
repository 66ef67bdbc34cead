"""The one story mechanism, and the occasions that call on it. `playing.py` is its heart."""
