"""Which campaign is open: the welcome, and new, renamed, copied and restored campaigns."""
