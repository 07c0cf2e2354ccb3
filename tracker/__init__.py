"""Wayworn: a party tracker for old-school D&D."""

__version__ = "4.0.0"
