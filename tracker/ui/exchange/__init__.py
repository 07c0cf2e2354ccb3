"""Rosters in, summaries out."""
