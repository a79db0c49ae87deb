<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Arbalest">
  <include path="common.xml"/>
  <include path="under_fire.xml"/>
  <BehaviorTree ID="Arbalest">
    <ReactiveFallback>
      <SubTree ID="HideFromFire" range="14"/>
      <!-- Unlike a spitter, it stands its ground for as long as it has a shot. -->
      <ReactiveSequence name="fight">
        <ScriptCondition code="alert == 'combat'"/>
        <ForceSuccess>
          <Fallback>
            <Sequence name="stand and shoot">
              <Face at="{target}" msec="200"/>
              <Inverter>
                <IsSet key="expected"/>
              </Inverter>
              <Near to="{target}" within="13"/>
              <ClearShot at="{target}"/>
              <IfThenElse>
                <IsReady action="loose"/>
                <Perform action="loose" at="{target}"/>
                <AlwaysSuccess/>
              </IfThenElse>
            </Sequence>
            <Sequence name="find a line">
              <RunQuery query="firing_spot" into="{spot}" reposition="true"/>
              <Timeout msec="2500">
                <MoveTo goal="{spot}" gait="run" watch="true"/>
              </Timeout>
            </Sequence>
            <Timeout name="get in range" msec="800">
              <MoveTo goal="{target}" gait="run" within="2.5" stay="true" watch="true"/>
            </Timeout>
          </Fallback>
        </ForceSuccess>
      </ReactiveSequence>
      <SubTree ID="OutOfCombat"/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
