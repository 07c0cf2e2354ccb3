"""The rules of the game, one topic to a module."""
