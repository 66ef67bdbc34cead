"""Offtime: Traveller for one player."""
