<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Spitter">
  <include path="common.xml"/>
  <include path="roles.xml"/>
  <include path="under_fire.xml"/>
  <BehaviorTree ID="Spitter">
    <ReactiveFallback>
      <SubTree ID="HideFromFire" range="12"/>
      <SubTree ID="RangedRoles"/>
      <ReactiveSequence name="fight">
        <ScriptCondition code="alert == 'combat'"/>
        <ForceSuccess>
          <ReactiveFallback>
            <!-- Someone this close spoils its aim. -->
            <Cooldown msec="1500">
              <Sequence name="back off">
                <Near to="{target}" within="3.5"/>
                <ForceSuccess>
                  <Timeout msec="1400">
                    <SubTree ID="Flee"/>
                  </Timeout>
                </ForceSuccess>
                <Face at="{target}" msec="200"/>
              </Sequence>
            </Cooldown>
            <!-- One who is shot at answers from where it stands, and only then looks for a better place. -->
            <Cooldown msec="2500">
              <Sequence name="return fire">
                <WasHit msec="1500" within="8"/>
                <ScriptCondition code="sees_target"/>
                <Inverter>
                  <Near to="{target}" within="2"/>
                </Inverter>
                <CanPerform action="spit" at="{target}"/>
                <Perform action="spit" at="{target}"/>
              </Sequence>
            </Cooldown>
            <Sequence name="shoot and move">
              <ForceSuccess>
                <Fallback>
                  <Sequence name="take a firing spot" _onSuccess="placed := true" _onFailure="placed := false">
                    <RunQuery query="firing_spot" into="{spot}" reposition="true"/>
                    <Timeout msec="2500">
                      <MoveTo goal="{spot}" gait="run" watch="true"/>
                    </Timeout>
                  </Sequence>
                  <Timeout name="get in range" msec="800">
                    <MoveTo goal="{target}" gait="run" within="8" watch="true"/>
                  </Timeout>
                </Fallback>
              </ForceSuccess>
              <SubTree ID="AwaitShot" name="wait for a shot"/>
              <Perform action="spit" at="{target}"/>
              <Script code="fired_from := spot" _skipIf="!placed"/>
              <ForceSuccess>
                <Sequence name="duck">
                  <RunQuery query="hide" into="{spot}" reposition="true"/>
                  <MoveTo goal="{spot}" gait="run" watch="true"/>
                  <Face at="{target}" msec="500"/>
                </Sequence>
              </ForceSuccess>
            </Sequence>
          </ReactiveFallback>
        </ForceSuccess>
      </ReactiveSequence>
      <SubTree ID="OutOfCombat"/>
    </ReactiveFallback>
  </BehaviorTree>

  <BehaviorTree ID="AwaitShot">
    <Timeout msec="850">
      <RetryUntilSuccessful num_attempts="-1">
        <Sequence>
          <Face at="{@target}" msec="150"/>
          <IsReady action="spit"/>
          <!-- `expected` is set while it has to guess where the target is. -->
          <Inverter>
            <IsSet key="@expected"/>
          </Inverter>
          <Near to="{@target}" within="12"/>
          <Inverter>
            <Near to="{@target}" within="2"/>
          </Inverter>
          <ClearShot at="{@target}"/>
          <MyTurn queue="ranged" at_once="2" msec="1200"/>
        </Sequence>
      </RetryUntilSuccessful>
    </Timeout>
  </BehaviorTree>
</root>
