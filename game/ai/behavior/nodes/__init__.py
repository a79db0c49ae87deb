"""The nodes that every tree can use."""

from ..registry import NodeRegistry
from . import branches, composites, decorators, leaves, parallel, random, stepwise, timers

# BehaviorTree.CPP has these too, so Groot2 knows them already.
STANDARD = NodeRegistry(
    composites.Sequence,
    composites.Fallback,
    stepwise.SequenceWithMemory,
    stepwise.AsyncSequence,
    stepwise.AsyncFallback,
    stepwise.TryCatch,
    composites.ReactiveSequence,
    composites.ReactiveFallback,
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

# The rest of BehaviorTree.CPP 4's own nodes. They need queues on the blackboard, or a record of when a key was written.
UNSUPPORTED = (
    "LoopBool",
    "LoopDouble",
    "LoopInt",
    "LoopString",
    "SkipUnlessUpdated",
    "WaitValueUpdate",
    "WasEntryUpdated",
)

BUILT_IN = STANDARD.plus(
    timers.Cooldown,
    leaves.IsSet,
    random.Chance,
    random.RandomNumber,
    random.RandomChoice,
    random.RandomSequence,
    random.RandomFallback,
)
