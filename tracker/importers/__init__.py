"""Reads rosters from outside files into draft members."""

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".ods", ".md", ".markdown", ".json")
