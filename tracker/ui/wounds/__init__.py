"""A member's wounds, magic and chronicle."""
