"""Events as sentences, and the party as a summary in each format."""
