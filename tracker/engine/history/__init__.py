"""Looking back over the journal: chronicles, logbooks, and what players may see of it."""
