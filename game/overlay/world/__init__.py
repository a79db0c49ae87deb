"""What the overlay draws in the world."""
