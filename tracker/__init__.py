"""Wayworn: a party tracker for old-school D&D."""

__version__ = "1.0.0"
