"""The players' window, for a television or a shared screen."""
