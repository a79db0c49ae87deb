"""The cost of a tick, against py_trees running the same tree."""

import time
from collections.abc import Callable
from importlib.util import find_spec
from statistics import median
from typing import Any

from game.ai.behavior import BUILT_IN, Brain, Check, DryRun, NodeInfo, Stub, Tree, TreeFile

SENTRY = f"""
<root BTCPP_format="4">
  <BehaviorTree ID="Sentry">
    <ReactiveFallback>
      <ReactiveSequence>
        <Check name="burning" results="{"F" * 66}SSSSS"/>
        <Sequence> <Stub name="find_water" results="RRS"/> <Stub name="roll" results="RRRS"/> </Sequence>
      </ReactiveSequence>
      <ReactiveSequence>
        <Check name="intruder" results="{"F" * 27}{"S" * 14}"/>
        <Inverter> <Check name="blinded" results="{"F" * 12}S"/> </Inverter>
        <Fallback>
          <Sequence>
            <Check name="near" results="SFS"/>
            <Fallback> <Check name="armed" results="SSF"/> <Stub name="draw" results="RS"/> </Fallback>
            <Stub name="wind_up" results="RRS"/>
            <Stub name="strike" results="SSF"/>
          </Sequence>
          <Parallel> <Stub name="pursue" results="RRRRS"/> <Stub name="whistle" results="RS"/> </Parallel>
        </Fallback>
      </ReactiveSequence>
      <ReactiveSequence>
        <Check name="door_open" results="{"F" * 18}SSSSS"/>
        <Sequence>
          <Stub name="go_to_door" results="RRS"/>
          <ForceSuccess> <Stub name="shut_door" results="RFRS"/> </ForceSuccess>
        </Sequence>
      </ReactiveSequence>
      <Sequence>
        <Stub name="turn" results="S"/> <Stub name="march" results="RRRRRRS"/> <Stub name="rest" results="RRRS"/>
      </Sequence>
    </ReactiveFallback>
  </BehaviorTree>
</root>
"""


def measure(xml: str = SENTRY, rounds: int = 21, ticks: int = 400) -> dict[str, float]:
    """Medians of interleaved CPU timings. Without py_trees, only `tree_tick_us` is given."""
    tree = TreeFile.from_text(xml).build(BUILT_IN.plus(Stub, Check))
    brain: Brain[DryRun] = Brain(tree)
    agent = DryRun(log=False)
    rival = as_py_trees(tree) if find_spec("py_trees") else None
    ours, theirs = [], []
    for _ in range(rounds):
        ours.append(_microseconds(brain.tick, (agent, 0.0), ticks * 10))
        if rival is not None:
            theirs.append(_microseconds(rival.tick_once, (), ticks))
    figures = {"tree_tick_us": median(ours)}
    if theirs:
        figures["py_trees_tick_us"] = median(theirs)
        figures["times_faster_than_py_trees"] = median(slow / fast for fast, slow in zip(ours, theirs, strict=True))
    return figures


def _microseconds(tick: Callable[..., object], arguments: tuple[object, ...], count: int) -> float:
    began = time.process_time()
    for _ in range(count):
        tick(*arguments)
    return max(time.process_time() - began, 1e-9) / count * 1e6


def as_py_trees(tree: Tree) -> Any:
    """The top behaviour of the same tree in py_trees."""
    from py_trees import behaviour, common, composites, decorators

    letters = {"R": common.Status.RUNNING, "S": common.Status.SUCCESS, "F": common.Status.FAILURE}

    class Scripted(behaviour.Behaviour):  # type: ignore[misc]
        def __init__(self, row: NodeInfo) -> None:
            super().__init__(row.label)
            self.results, self.place = [letters[letter] for letter in row.attributes["results"]], -1

        def update(self) -> Any:
            self.place = (self.place + 1) % len(self.results)
            return self.results[self.place]

    def convert(row: NodeInfo) -> Any:
        children = [convert(child) for child in tree.outline if child.parent == row.index]
        if not children:
            return Scripted(row)
        if row.type == "Parallel":
            return composites.Parallel(row.label, common.ParallelPolicy.SuccessOnAll(synchronise=True), children)
        if row.type in ("Inverter", "ForceSuccess"):
            return (decorators.Inverter if row.type == "Inverter" else decorators.FailureIsSuccess)(
                row.label, *children
            )
        composite = {"Sequence": composites.Sequence, "Fallback": composites.Selector}[
            row.type.removeprefix("Reactive")
        ]
        return composite(row.label, memory=not row.type.startswith("Reactive"), children=children)

    return convert(tree.outline[0])
