"""The party as a table, and adding, editing and ordering its members."""
