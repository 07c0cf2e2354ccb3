"""The words that the window and the exports show: events as sentences, and previews."""
