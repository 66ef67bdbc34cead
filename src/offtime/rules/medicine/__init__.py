"""Healing, hospitals and drugs."""
