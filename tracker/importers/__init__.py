"""Outside files read into draft members."""

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".ods", ".md", ".markdown", ".json")
