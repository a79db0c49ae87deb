<?xml version="1.0" encoding="UTF-8"?>
<!-- How a member plays the roles that squad.xml gives out. Each subtree fails unless it has that role. -->
<root BTCPP_format="4">
  <include path="striking.xml"/>

  <!-- Every role for a kind that fights at close quarters. -->
  <BehaviorTree ID="MeleeRoles">
    <ReactiveFallback>
      <!-- Not reactive, so that neither calls off the other. -->
      <Fallback>
        <SubTree ID="Vault"/>
        <SubTree ID="Leap" attack="{attack}"/>
      </Fallback>
      <SubTree ID="FallBackRole"/>
      <SubTree ID="FlankRole"/>
      <SubTree ID="CutOffRole" attack="{attack}"/>
      <SubTree ID="EncircleRole"/>
      <SubTree ID="WaitingRoles"/>
    </ReactiveFallback>
  </BehaviorTree>

  <!-- Every role for a kind that shoots. To suppress is to go on shooting, so that only says so. -->
  <BehaviorTree ID="RangedRoles">
    <ReactiveFallback>
      <SubTree ID="FallBackRole"/>
      <ForceFailure>
        <Sequence name="suppress">
          <HasRole role="suppress"/>
          <Callout say="suppress" words="Pin them!" msec="10000"/>
        </Sequence>
      </ForceFailure>
    </ReactiveFallback>
  </BehaviorTree>

  <BehaviorTree ID="FlankRole">
    <ReactiveSequence name="flank">
      <HasRole role="flank"/>
      <Callout say="flank" words="Go round!" sound="callout_flank" msec="8000"/>
      <!-- One who runs into the target on the way fights it there. -->
      <Inverter>
        <Near to="{@target}" within="1.6"/>
      </Inverter>
      <Sequence>
        <ForceSuccess>
          <FollowRoute name="go round"/>
        </ForceSuccess>
        <ReportReady/>
        <Face name="wait for the signal" at="{@target}" msec="60000"/>
      </Sequence>
    </ReactiveSequence>
  </BehaviorTree>

  <BehaviorTree ID="EncircleRole">
    <ReactiveSequence name="encircle">
      <HasRole role="encircle"/>
      <Callout say="encircle" words="All sides!" sound="callout_flank" msec="8000"/>
      <Sequence>
        <!-- One who has vaulted is on the far side already. -->
        <IfThenElse>
          <IsSet key="@has_vaulted"/>
          <RunQuery name="keep its side" query="encircle" into="{spot}" reposition="true" set="angle.invert=false"/>
          <RunQuery query="encircle" into="{spot}" reposition="true"/>
        </IfThenElse>
        <UnsetBlackboard key="@has_vaulted"/>
        <ForceSuccess>
          <MoveTo name="take its side" goal="{spot}" gait="run" within="1"/>
        </ForceSuccess>
        <ReportReady/>
        <MoveTo name="wait for the signal" goal="{spot}" gait="run" stay="true" watch="true"/>
      </Sequence>
    </ReactiveSequence>
  </BehaviorTree>

  <!-- A pack that chases a shooter runs into its fire in single file. So the first who can jump over it. -->
  <BehaviorTree ID="Vault">
    <Cooldown name="between tries" msec="300">
      <Sequence name="vault">
        <Near name="range" to="{@target}" within="5.5"/>
        <FindAction type="jump" into="{jump}"/>
        <InSquad least="2"/>
        <WasHit name="under fire" msec="3000" within="10"/>
        <ScriptCondition code="@sees_target"/>
        <Inverter>
          <Fallback name="held back">
            <HasRole role="fall_back"/>
            <IsInGap name="no room to pass" at="{@target}"/>
          </Fallback>
        </Inverter>
        <MyTurn queue="vault" at_once="2" msec="1200"/>
        <RunQuery query="vault" into="{landing}" reposition="true"/>
        <CanPerform action="{jump}" at="{landing}"/>
        <Callout say="vault" words="Over them!" sound="callout_flank" msec="8000"/>
        <Perform action="{jump}" at="{landing}"/>
        <Script code="@has_vaulted := true"/>
      </Sequence>
    </Cooldown>
  </BehaviorTree>

  <!-- Under fire, or at the signal, one who is within a leap of the target waits for no turn. -->
  <BehaviorTree ID="Leap">
    <Sequence name="leap">
      <Near name="range" to="{@target}" within="3"/>
      <ScriptCondition code="@sees_target"/>
      <IsReady action="{attack}"/>
      <Fallback name="pressed">
        <HasRole role="strike"/>
        <WasHit name="under fire" msec="3000" within="8"/>
      </Fallback>
      <Inverter name="not yet in the ring">
        <HasRole role="encircle"/>
      </Inverter>
      <ClearShot at="{@target}" on_foot="true"/>
      <ReactiveSequence>
        <SubTree ID="Dares"/>
        <Perform action="{attack}" at="{@target}"/>
      </ReactiveSequence>
    </Sequence>
  </BehaviorTree>

  <!-- Waiting out of sight for the others, and then going in with them. None of it matters with the target at hand. -->
  <BehaviorTree ID="WaitingRoles">
    <ReactiveFallback>
      <ReactiveSequence name="hold back">
        <HasRole role="hold"/>
        <SubTree ID="WaitAtRally"/>
      </ReactiveSequence>
      <ReactiveSequence name="gather">
        <HasRole role="gather"/>
        <Callout say="gather" words="To me!" sound="callout_rally" msec="10000"/>
        <SubTree ID="WaitAtRally"/>
      </ReactiveSequence>
      <ReactiveSequence name="strike together">
        <HasRole role="strike"/>
        <Callout say="strike" words="Now!" sound="callout_strike"/>
        <Inverter>
          <Near to="{@target}" within="2.8"/>
        </Inverter>
        <MoveTo goal="{@target}" gait="run" within="1" stay="true" watch="true"/>
      </ReactiveSequence>
    </ReactiveFallback>
  </BehaviorTree>

  <BehaviorTree ID="WaitAtRally">
    <Sequence>
      <RunQuery query="lie_in_wait" into="{spot}" reposition="true"/>
      <ForceSuccess>
        <MoveTo goal="{spot}" gait="run" within="0.4"/>
      </ForceSuccess>
      <ReportReady/>
      <!-- Those who come later may push it off its point. -->
      <Fallback>
        <MoveTo name="wait for the signal" goal="{spot}" within="0.4" stay="true" watch="true"/>
        <Face name="wait for the signal" at="{@target}" msec="60000"/>
      </Fallback>
    </Sequence>
  </BehaviorTree>

  <!-- Once there, it stays. Chasing a point that moves with the target would never close the gap. -->
  <BehaviorTree ID="CutOffRole">
    <ReactiveSequence name="cut off">
      <HasRole role="cut_off"/>
      <Callout say="cut_off" words="Head them off!" msec="8000"/>
      <ReactiveFallback>
        <Sequence name="spring">
          <Near to="{@target}" within="2.2"/>
          <IsReady action="{attack}"/>
          <ClearShot at="{@target}" on_foot="true"/>
          <ReactiveSequence>
            <SubTree ID="Dares"/>
            <Perform action="{attack}" at="{@target}"/>
          </ReactiveSequence>
        </Sequence>
        <Sequence name="head it off">
          <FindIntercept into="{@intercept}"/>
          <RunQuery query="cut_off" into="{spot}"/>
          <ForceSuccess>
            <Sequence>
              <Timeout name="think again" msec="700">
                <MoveTo goal="{spot}" gait="run" within="0.6"/>
              </Timeout>
              <Face name="stand in its way" at="{@target}" msec="900"/>
            </Sequence>
          </ForceSuccess>
        </Sequence>
      </ReactiveFallback>
    </ReactiveSequence>
  </BehaviorTree>

  <BehaviorTree ID="FallBackRole">
    <ReactiveSequence name="fall back">
      <HasRole role="fall_back"/>
      <Callout say="fall_back" words="Fall back!" sound="callout_retreat" msec="5000"/>
      <Sequence>
        <RunQuery query="fall_back" into="{spot}" reposition="true"/>
        <MoveTo goal="{spot}" gait="run" within="0.5"/>
        <!-- One who is followed to its refuge turns and fights. -->
        <ReactiveSequence name="lie low">
          <Inverter>
            <Near to="{@target}" within="2.5"/>
          </Inverter>
          <Face at="{@target}" msec="60000"/>
        </ReactiveSequence>
      </Sequence>
    </ReactiveSequence>
  </BehaviorTree>

  <TreeNodesModel>
    <SubTree ID="MeleeRoles">
      <input_port name="attack">The kind's action for close quarters.</input_port>
    </SubTree>
    <SubTree ID="Leap">
      <input_port name="attack">The kind's action for close quarters.</input_port>
    </SubTree>
    <SubTree ID="CutOffRole">
      <input_port name="attack">The kind's action for close quarters.</input_port>
    </SubTree>
  </TreeNodesModel>
</root>
