"""The screens of an open campaign, found by `app.create_app`."""
