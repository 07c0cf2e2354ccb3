"""The travel panel, and playing a day."""
