"""A member's card, wounds and chronicle."""
