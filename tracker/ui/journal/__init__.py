"""The journal, undo and corrections."""
