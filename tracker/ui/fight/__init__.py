"""The hit line, and ending a fight."""
