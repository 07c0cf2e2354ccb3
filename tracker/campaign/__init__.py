"""The one door to a campaign, and what is done with whole campaign files."""
