"""The only code that builds widgets."""
