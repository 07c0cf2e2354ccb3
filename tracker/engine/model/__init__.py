"""The values that a campaign is made of. Nothing here plays a rule."""
