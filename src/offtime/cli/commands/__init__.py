"""One module for each command, holding a Click command named `command`."""
