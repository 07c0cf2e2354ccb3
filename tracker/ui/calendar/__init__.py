"""The calendar, and reminders for days to come."""
