<?xml version="1.0" encoding="UTF-8"?>
<!-- What every strike at close quarters asks first, in a role or out of one. -->
<root BTCPP_format="4">
  <!-- Fails this near to a target that is looking its way. At 0 it never does. -->
  <BehaviorTree ID="Dares">
    <Inverter>
      <Sequence>
        <Near name="shy" to="{@target}" within="0"/>
        <InViewOf name="watched" player="{@target}" fov="140"/>
      </Sequence>
    </Inverter>
  </BehaviorTree>
</root>
