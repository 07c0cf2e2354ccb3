"""The one window for a campaign's settings."""
