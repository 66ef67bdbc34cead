"""The player's last word: every edit, and every throw or result of their own."""
