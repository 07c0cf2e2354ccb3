"""Icons, templates, names and the sample party."""
