<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Brute">
  <include path="common.xml"/>
  <include path="roles.xml"/>
  <include path="under_fire.xml"/>
  <BehaviorTree ID="Brute">
    <ReactiveFallback>
      <SubTree ID="HideFromFire"/>
      <SubTree ID="WaitingRoles"/>
      <ReactiveSequence name="fight">
        <ScriptCondition code="alert == 'combat'"/>
        <ForceSuccess>
          <Fallback>
            <Sequence name="slam">
              <Near to="{target}" within="1.6"/>
              <IsReady action="slam"/>
              <MyTurn at_once="3"/>
              <Perform action="slam" at="{target}"/>
            </Sequence>
            <Sequence name="charge">
              <IsReady action="charge"/>
              <Near to="{target}" within="11"/>
              <Inverter>
                <Near to="{target}" within="2"/>
              </Inverter>
              <ClearShot at="{target}" on_foot="true"/>
              <MyTurn queue="charge" at_once="1" msec="4000"/>
              <Perform action="charge" at="{target}"/>
            </Sequence>
            <!-- It stops to think again every so often, since an attack once begun is seen through. -->
            <Timeout name="advance" msec="400">
              <MoveTo goal="{target}" gait="run" within="1.3" stay="true" watch="true"/>
            </Timeout>
          </Fallback>
        </ForceSuccess>
      </ReactiveSequence>
      <SubTree ID="OutOfCombat"/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
