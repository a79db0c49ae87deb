"""The grid, and what moves over it: sight, feet, sound and light."""
