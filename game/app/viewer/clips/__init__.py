"""Taking clips and scenarios out of a replay."""
