"""The browser app. It holds no rules."""
