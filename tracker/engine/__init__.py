"""The rules. Nothing here knows of Qt, files, clocks or where dice come from."""
