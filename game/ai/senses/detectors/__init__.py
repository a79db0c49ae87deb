"""The detectors: one class for each sense."""
