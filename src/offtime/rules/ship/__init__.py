"""The party's own ship: its books, trade and jumps."""
