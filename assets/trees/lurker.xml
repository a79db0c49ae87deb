<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Lurker">
  <include path="common.xml"/>
  <include path="roles.xml"/>
  <include path="under_fire.xml"/>
  <BehaviorTree ID="Lurker">
    <ReactiveFallback>
      <SubTree ID="SpringAside" name="spring aside"/>
      <SubTree ID="HideFromFire"/>
      <SubTree ID="FallBackRole"/>
      <SubTree ID="LashOut" name="lash out"/>
      <SubTree ID="FlankRole"/>
      <ReactiveSequence name="fight">
        <ScriptCondition code="alert == 'combat'"/>
        <ForceSuccess>
          <ReactiveFallback>
            <SubTree ID="BreakThroughCrates"/>
            <Cooldown msec="1500">
              <Sequence name="slink out of view">
                <InViewOf player="{target}" fov="110"/>
                <Near to="{target}" within="8"/>
                <RunQuery query="slink" into="{place}"/>
                <Timeout msec="1500">
                  <MoveTo goal="{place}" gait="run" within="0.6" watch="true" shun_light="true"/>
                </Timeout>
              </Sequence>
            </Cooldown>
            <Parallel>
              <RunQuery query="ambush" into="{spot}" repeat="true"/>
              <KeepRunningUntilFailure>
                <ForceSuccess>
                  <ReactiveFallback>
                    <SubTree ID="Pounce" name="pounce" spot="{spot}"/>
                    <MoveTo name="slip behind" goal="{spot}" gait="run" stay="true" watch="true" shun_light="true"/>
                    <MoveTo name="wait" goal="{target}" within="10" stay="true" watch="true"/>
                  </ReactiveFallback>
                </ForceSuccess>
              </KeepRunningUntilFailure>
            </Parallel>
          </ReactiveFallback>
        </ForceSuccess>
      </ReactiveSequence>
      <SubTree ID="OutOfCombat"/>
    </ReactiveFallback>
  </BehaviorTree>

  <!-- Looked at, it would be shot before it could slink away. One that can jump springs off the line of sight. -->
  <BehaviorTree ID="SpringAside">
    <Cooldown name="between tries" msec="300">
      <Sequence>
        <ScriptCondition code="@alert == 'combat'"/>
        <InViewOf player="{@target}" fov="70"/>
        <Near to="{@target}" within="11"/>
        <FindAction type="jump" into="{jump}"/>
        <RunQuery query="spring_aside" into="{landing}" reposition="true"/>
        <Perform action="{jump}" at="{landing}"/>
      </Sequence>
    </Cooldown>
  </BehaviorTree>

  <!-- Once it or a neighbour is under fire, there is nothing left to hide: it comes straight in, watched or not. -->
  <BehaviorTree ID="LashOut">
    <Sequence>
      <WasHit msec="2500" within="10"/>
      <Near to="{@target}" within="8"/>
      <IsReady action="slash"/>
      <ClearShot at="{@target}" on_foot="true"/>
      <MyTurn queue="lash out" at_once="2"/>
      <PlaySound sound="whisper"/>
      <Timeout msec="2000">
        <MoveTo goal="{@target}" gait="run" within="3.5"/>
      </Timeout>
      <Perform action="slash" at="{@target}"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Pounce">
    <ReactiveSequence>
      <!-- A turn of the head breaks it off at any moment, and so does a step into lamplight. -->
      <Inverter>
        <InViewOf player="{@target}" fov="200"/>
      </Inverter>
      <Fallback name="dares">
        <Inverter _onSuccess="patience := 500">
          <IsLit at="{@target}"/>
        </Inverter>
        <!-- Where there is no dark to wait in, light only makes it hesitate. -->
        <IsLit at="{spot}" _onSuccess="patience := 3000"/>
      </Fallback>
      <Sequence>
        <IsReady action="slash"/>
        <Near to="{spot}" within="1.5"/>
        <ClearShot at="{@target}"/>
        <ForceSuccess name="bide its time">
          <Timeout msec="{patience}">
            <MoveTo goal="{spot}" gait="run" stay="true" watch="true" shun_light="true"/>
          </Timeout>
        </ForceSuccess>
        <MyTurn at_once="3"/>
        <PlaySound sound="whisper"/>
        <SubTree ID="Strike" name="strike" attack="slash"/>
      </Sequence>
    </ReactiveSequence>
  </BehaviorTree>

  <TreeNodesModel>
    <SubTree ID="Pounce">
      <input_port name="spot">Where it lies in wait.</input_port>
    </SubTree>
  </TreeNodesModel>
</root>
