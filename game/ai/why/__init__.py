"""Why did it do that, and why not this? A journal of causes, read back as sentences.

Agents write a `Thought` for each change of mind, and each thought names the one that caused it. A `History` keeps every
agent's latest thoughts with their causes. `story` follows those chains from what the agent is doing now back to what it
first sensed, and tells them in order.

What was not done has no thought of its own, but the journal has what each node of the tree returned. `blockers` reads
from those results which nodes decided, and a `Tally` adds that up over time for the nodes that someone asks about.

Nothing here needs the simulation or the rules, so the same code explains a live game and a recording of one.
"""

from .history import Dated, History
from .story import Reason, Situation, story
from .tally import Answer, Blocker, Tally
from .thought import DETAILS, Thought, ThoughtType, TreeNode

__all__ = [
    "DETAILS",
    "Answer",
    "Blocker",
    "Dated",
    "History",
    "Reason",
    "Situation",
    "Tally",
    "Thought",
    "ThoughtType",
    "TreeNode",
    "story",
]
