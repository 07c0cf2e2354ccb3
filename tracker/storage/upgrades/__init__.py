"""Bringing up to date what an earlier Wayworn saved."""
