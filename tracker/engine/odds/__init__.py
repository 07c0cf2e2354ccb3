"""Exact odds for the road ahead. This is the only part of the engine that needs numpy."""
