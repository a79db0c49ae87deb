<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Spitter">
  <include path="common.xml"/>
  <BehaviorTree ID="Spitter">
    <ReactiveFallback>
      <ReactiveSequence name="fight">
        <ScriptCondition code="alert == 'combat'"/>
        <ForceSuccess>
          <ReactiveFallback>
            <Cooldown msec="2500">
              <Sequence name="back off">
                <Near to="{target}" within="2.8"/>
                <ForceSuccess>
                  <Timeout msec="1600">
                    <SubTree ID="Flee"/>
                  </Timeout>
                </ForceSuccess>
                <Face at="{target}" msec="200"/>
              </Sequence>
            </Cooldown>
            <Sequence name="shoot and move">
              <ForceSuccess>
                <Sequence name="take a firing spot">
                  <RunQuery query="firing_spot" into="{spot}" reposition="true"/>
                  <MoveTo goal="{spot}" gait="run" watch="true"/>
                </Sequence>
              </ForceSuccess>
              <Timeout name="wait for a shot" msec="1200">
                <RetryUntilSuccessful num_attempts="-1">
                  <Sequence>
                    <Face at="{target}" msec="150"/>
                    <IsReady action="spit"/>
                    <ClearShot at="{target}"/>
                    <MyTurn queue="ranged" at_once="2" msec="1200"/>
                  </Sequence>
                </RetryUntilSuccessful>
              </Timeout>
              <Perform action="spit" at="{target}"/>
            </Sequence>
          </ReactiveFallback>
        </ForceSuccess>
      </ReactiveSequence>
      <SubTree ID="OutOfCombat"/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
