"""Many bot games on all cores: what a change does, and which values meet a goal."""
