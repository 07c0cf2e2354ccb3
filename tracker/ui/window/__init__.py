"""The window of one campaign: its menus, its header, and where the panels go."""
