"""What earlier releases saved, and how it becomes today's format.

These are pure functions on JSON. They import nothing of the game, so they still work when it has moved on.
"""
