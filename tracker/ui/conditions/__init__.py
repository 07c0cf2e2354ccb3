"""Giving a condition, changing one and ending one."""
