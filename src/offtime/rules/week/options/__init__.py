"""Box 8, and what a traveller can do there."""
