"""Plain typed values: characters, worlds, dates, dice and journal lines."""
