"""The panels that the full and the compact window share."""
