"""Panels of the play screen, found by `app.create_app`."""
