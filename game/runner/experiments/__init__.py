"""Many bot games on all cores: what a change does, and which values meet a goal.

The game is deterministic, so two games of one seed differ only by the change between them. `comparison` plays such
pairs, `measures` turns each game into figures, and `intervals` tells a real difference from luck. `search` looks for
values that meet goals. `background` runs a comparison beside a window.
"""
