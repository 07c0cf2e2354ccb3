"""The frame of every dialog, and the dialogs that several features share."""
