"""The party's summary, in each format that it leaves the window in."""
