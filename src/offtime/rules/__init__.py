"""The rules of the game, as steps that take a Table."""
