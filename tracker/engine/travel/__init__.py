"""From the GM's choices or a planned route to the days that are played."""
