"""Playing in a terminal. `asking.ask` and `Screen` need no campaign file."""
