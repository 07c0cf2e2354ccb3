"""A form for each command, used both to give it and to correct it."""
