"""The plain values that cross between packages."""
