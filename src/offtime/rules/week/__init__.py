"""The weekly flowchart of "Travelling Alone", and its events."""
