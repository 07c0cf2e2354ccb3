"""Small widgets that know nothing of a campaign."""
