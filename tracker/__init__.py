"""Wayworn: a party tracker for old-school D&D."""

__version__ = "3.0.0"
