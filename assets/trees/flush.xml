<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4">
  <!-- Drives out a target that it believes has not moved, whether or not it can see it. -->
  <BehaviorTree ID="FlushOut">
    <Sequence name="flush">
      <StaysPut who="{@target}" within="1.5" msec="1200"/>
      <CanPerform action="{attack}" at="{@target}"/>
      <MyTurn queue="lob" at_once="1" msec="1200"/>
      <Callout say="flush" words="Flush them out!" msec="6000"/>
      <Perform action="{attack}" at="{@target}"/>
    </Sequence>
  </BehaviorTree>

  <TreeNodesModel>
    <SubTree ID="FlushOut">
      <input_port name="attack">One of the kind's actions: a lob.</input_port>
    </SubTree>
  </TreeNodesModel>
</root>
