"""The route planner and recovery dates."""
