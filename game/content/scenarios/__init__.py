"""Scenario files: staged scenes with a map, a cast and expectations."""
