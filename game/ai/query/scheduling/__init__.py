"""Time slicing: many queriers' requests, answered within a budget for each step."""
