<?xml version="1.0" encoding="UTF-8"?>
<!-- What any kind does about a target that it cannot get at. Each fails when it does not apply. -->
<root BTCPP_format="4">
  <!-- Shot from where it cannot walk, it turns on someone that it can reach, or else gets out of the line of fire. -->
  <BehaviorTree ID="HideFromFire">
    <ReactiveSequence name="take cover">
      <WasHit msec="12000" within="8"/>
      <IsSet key="@target"/>
      <Inverter>
        <Fallback name="can fight back">
          <PreferReachable/>
          <IsShutOut of="{@target}"/>
          <Near to="{@target}" within="{range}"/>
        </Fallback>
      </Inverter>
      <Sequence>
        <Callout say="take_cover" words="Get down!" msec="8000"/>
        <Parallel>
          <RunQuery query="out_of_fire" into="{place}" repeat="true"/>
          <KeepRunningUntilFailure>
            <ForceSuccess>
              <MoveTo name="hide" goal="{place}" gait="run" stay="true" watch="true"/>
            </ForceSuccess>
          </KeepRunningUntilFailure>
        </Parallel>
      </Sequence>
    </ReactiveSequence>
  </BehaviorTree>

  <BehaviorTree ID="BreakThroughCrates">
    <ReactiveSequence name="break through">
      <IsShutOut of="{@target}"/>
      <MoveTo goal="{@target}" gait="run" within="1"/>
    </ReactiveSequence>
  </BehaviorTree>

  <TreeNodesModel>
    <SubTree ID="HideFromFire">
      <input_port name="range" default="0">How far it can shoot. Within that it fights back.</input_port>
    </SubTree>
  </TreeNodesModel>
</root>
