"""Outside files read into draft members."""
