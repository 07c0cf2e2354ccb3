"""The typed line. It does the one thing that a GM would mean, or nothing and says what to type."""
