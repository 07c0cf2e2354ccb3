"""What an action will do, and what it came to, in words."""
