"""Behaviour trees in BehaviorTree.CPP's XML format, which Groot2 edits.

A behaviour tree decides what an agent does by asking the same question again and again. Each *tick* starts at the top
and walks down, and every node answers SUCCESS, FAILURE or RUNNING. Leaves do the work: a `Condition` answers at once,
and an `Action` may run for many ticks. Composites (`Control`) give the order: a Sequence is "and then", and a Fallback
(Unreal's Selector) is "or else". A `Decorator` guards, repeats or times one child. The reactive composites look at
their earlier children on every tick, and *halt* what was running when a more pressing branch can start.

Nodes never call each other to share data. They read and write keys on the agent's *blackboard*, through *ports* that
the XML connects, so one node serves in any tree.

A `Tree` is built once and shared by a whole crowd (the flyweight pattern). Each agent has a `Brain`, which holds all
that changes as plain data, so it is cheap to copy for a fork. A brain says when it next needs a tick, so a host can
leave a waiting agent alone.

To read the code, start with `node.py`, `nodes/composites.py` and `brain.py`. `loading/` turns XML into a Tree,
`script/` is the little language of conditions, and `editing/` changes a tree while it runs. `flattening.py` only makes
a tick quicker.

A new node is one class:

>>> class Dog:
...     barks = 0
>>> class Bark(Action[Dog]):
...     '''Barks once on each tick.'''
...     times = ports.integer("How many barks.", 1, low=1, high=9)
...     left = NodeState(0)
...
...     def start(self, brain: Brain[Dog]) -> Status:
...         self.left.set(brain, self.times.get(brain))
...         return self.update(brain)
...
...     def update(self, brain: Brain[Dog]) -> Status:
...         brain.agent.barks += 1
...         self.left.set(brain, self.left.get(brain) - 1)
...         return RUNNING if self.left.get(brain) else SUCCESS

Check a file against the nodes and the keys that your game supplies, then build it:

>>> nodes = BUILT_IN.plus(Bark)
>>> file = TreeFile.from_text('''<root><BehaviorTree ID="Dog">
...   <Sequence> <Bark times="{strangers}"/> <Sleep msec="500"/> </Sequence>
... </BehaviorTree></root>''')
>>> print(*file.check(nodes, keys={"stranger": "integer"}))
tree.xml:2: Bark: times: the key 'strangers' is read but never written; did you mean 'stranger'?
>>> tree = file.build(nodes)

Tick a brain with its agent and the game time. It says what is running, and when it next needs a tick:

>>> dog, brain = Dog(), Brain(tree, seed=7)
>>> brain.put("strangers", 2)
>>> brain.tick(dog, 0.0).name, brain.tick(dog, 0.1).name, dog.barks
('RUNNING', 'RUNNING', 2)
>>> [tree.outline[index].type for index in brain.running()], round(brain.wake_at, 3)
(['Sleep'], 0.6)
"""

from . import ports
from .brain import Brain
from .editing.palette import PaletteEntry, palette_entries
from .editing.source import NewNode, TreeSource
from .loading.elements import MAX_FILE_BYTES, Include
from .loading.treefile import Outline, TreeFile
from .node import Action, Condition, Control, Decorator, Node, NodeState
from .nodes import BUILT_IN
from .ports import Port, ValueType
from .registry import NodeRegistry
from .status import FAILURE, HALTED, IDLE, RUNNING, SKIPPED, SUCCESS, Status
from .tools.dryrun import Check, DryRun, Stub
from .tools.palette import groot_project, node_reference
from .tree import AssetReference, Binding, NodeInfo, Tree
from .values import Fault, Point

__all__ = [
    "BUILT_IN",
    "FAILURE",
    "HALTED",
    "IDLE",
    "MAX_FILE_BYTES",
    "RUNNING",
    "SKIPPED",
    "SUCCESS",
    "Action",
    "AssetReference",
    "Binding",
    "Brain",
    "Check",
    "Condition",
    "Control",
    "Decorator",
    "DryRun",
    "Fault",
    "Include",
    "NewNode",
    "Node",
    "NodeInfo",
    "NodeRegistry",
    "NodeState",
    "Outline",
    "PaletteEntry",
    "Point",
    "Port",
    "Status",
    "Stub",
    "Tree",
    "TreeFile",
    "TreeSource",
    "ValueType",
    "groot_project",
    "node_reference",
    "palette_entries",
    "ports",
]

from . import _released  # noqa: F401
