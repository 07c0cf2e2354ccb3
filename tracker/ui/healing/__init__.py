"""Every way to heal a member, in one place."""
