"""The nodes that every tree can use."""

from ..registry import NodeRegistry
from . import branches, decorators, leaves, parallel, timers
from . import composites as sequences
from . import random as luck

# BehaviorTree.CPP has these too, so Groot2 knows them already.
STANDARD = NodeRegistry(
    sequences.Sequence,
    sequences.Fallback,
    sequences.SequenceWithMemory,
    sequences.ReactiveSequence,
    sequences.ReactiveFallback,
    parallel.Parallel,
    parallel.ParallelAll,
    branches.IfThenElse,
    branches.WhileDoElse,
    *branches.SWITCHES,
    decorators.Inverter,
    decorators.ForceSuccess,
    decorators.ForceFailure,
    decorators.Repeat,
    decorators.RetryUntilSuccessful,
    decorators.KeepRunningUntilFailure,
    decorators.RunOnce,
    decorators.Precondition,
    decorators.SubTree,
    timers.Sleep,
    timers.Delay,
    timers.Timeout,
    leaves.AlwaysSuccess,
    leaves.AlwaysFailure,
    leaves.Script,
    leaves.ScriptCondition,
    leaves.SetBlackboard,
    leaves.UnsetBlackboard,
)

BUILT_IN = STANDARD.plus(
    timers.Cooldown,
    leaves.IsSet,
    luck.Chance,
    luck.RandomNumber,
    luck.RandomChoice,
    luck.RandomSequence,
    luck.RandomFallback,
)
