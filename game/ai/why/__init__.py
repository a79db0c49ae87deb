"""Why did it do that? A journal of causes, read back as sentences.

Agents write a `Thought` for each change of mind, and each thought names the one that caused it. A `History` keeps every
agent's latest thoughts with their causes. `story` follows those chains from what the agent is doing now back to what it
first sensed, and tells them in order.

Nothing here needs the simulation or the rules, so the same code explains a live game and a recording of one.
"""

from .history import Dated, History
from .story import Reason, Situation, story
from .thought import DETAILS, Thought, ThoughtType, TreeNode

__all__ = ["DETAILS", "Dated", "History", "Reason", "Situation", "Thought", "ThoughtType", "TreeNode", "story"]
