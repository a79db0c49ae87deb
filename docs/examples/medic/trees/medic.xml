<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Medic">
  <include path="common.xml"/>
  <BehaviorTree ID="Medic">
    <Fallback>
      <Sequence name="tend">
        <RunQuery query="patient" entity="{patient}" claim="false"/>
        <MoveTo goal="{patient}" gait="run" within="1.2"/>
        <ForceSuccess>
          <Perform action="patch" at="{patient}"/>
        </ForceSuccess>
        <Sleep msec="300"/>
      </Sequence>
      <Sequence name="keep away">
        <Near to="{target}" within="5"/>
        <SubTree ID="Flee"/>
      </Sequence>
      <Face name="watch" at="{target}" msec="500"/>
      <LookAround glances="1"/>
    </Fallback>
  </BehaviorTree>
</root>
