"""The manual. It is a package so that Help > Rules can show rules.md."""
