"""The recap and the travel log, in words for the players."""
