"""Two new nodes, and a game of one lighthouse that runs a tree with them."""

from dataclasses import dataclass

from game.ai.behavior import BUILT_IN, RUNNING, SUCCESS, Action, Brain, Condition, NodeState, Status, TreeFile, ports


@dataclass
class Lighthouse:
    fog: float = 0.0
    lit: bool = False


class IsFoggy(Condition[Lighthouse]):
    """Succeeds in fog."""

    above = ports.number("The thinnest fog that counts.", 0.5, low=0, high=1)

    def holds(self, brain: Brain[Lighthouse]) -> bool:
        return brain.agent.fog > self.above.get(brain)


class Flash(Action[Lighthouse]):
    """Lights the lamp for a while."""

    seconds = ports.number("How long it shines.", low=0, high=60, unit="s")
    until = NodeState(0.0)

    def start(self, brain: Brain[Lighthouse]) -> Status:
        brain.agent.lit = True
        self.until.set(brain, brain.deadline(self.seconds.get(brain)))
        return self.update(brain)

    def update(self, brain: Brain[Lighthouse]) -> Status:
        return SUCCESS if brain.reached(self.until.get(brain)) else RUNNING

    def end(self, brain: Brain[Lighthouse], result: Status) -> None:
        brain.agent.lit = False


XML = """
<root BTCPP_format="4">
  <BehaviorTree ID="Keeper">
    <ReactiveSequence>
      <IsFoggy above="0.3"/>
      <Repeat num_cycles="-1">
        <Sequence>
          <Flash seconds="3"/>
          <Sleep msec="2000"/>
        </Sequence>
      </Repeat>
    </ReactiveSequence>
  </BehaviorTree>
</root>
"""

if __name__ == "__main__":
    tree = TreeFile.from_text(XML).build(BUILT_IN.plus(IsFoggy, Flash))
    lighthouse = Lighthouse()
    brain = Brain[Lighthouse](tree)
    for second in range(16):
        lighthouse.fog = 1.0 if 2 <= second < 13 else 0.0
        brain.tick(lighthouse, second)
        print("*" if lighthouse.lit else ".", end="")
    print()
