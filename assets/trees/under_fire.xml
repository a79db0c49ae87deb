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
          <Near to="{@target}" within="{range}"/>
          <IsShutOut of="{@target}"/>
        </Fallback>
      </Inverter>
      <WhileDoElse>
        <PreferReachable/>
        <!-- Where the way is long or leads round something, it only ducks for a moment before it takes it. -->
        <Cooldown msec="10000">
          <Sequence name="duck from fire">
            <WasHit msec="1000" within="4"/>
            <InViewOf player="{@target}" fov="360"/>
            <Fallback name="cannot rush it">
              <IsWayRound to="{@target}" longer_by="1.5"/>
              <Inverter>
                <Near to="{@target}" within="7"/>
              </Inverter>
            </Fallback>
            <RunQuery query="duck_from_fire" into="{place}"/>
            <Callout say="take_cover" words="Get down!" msec="8000"/>
            <Timeout msec="2200">
              <MoveTo goal="{place}" gait="run" stay="true" watch="true"/>
            </Timeout>
          </Sequence>
        </Cooldown>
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
      </WhileDoElse>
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
