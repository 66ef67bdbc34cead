"""The campaign file: turns, undo, notes and exports."""
