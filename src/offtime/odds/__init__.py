"""Exact odds and bulk simulation, worked from the live rulebook."""
