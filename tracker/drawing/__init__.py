"""Colours, icons and members' cards, painted the same on a screen and on paper."""
