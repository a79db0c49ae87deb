<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Lurker">
  <include path="common.xml"/>
  <BehaviorTree ID="Lurker">
    <ReactiveFallback>
      <ReactiveSequence name="fight">
        <ScriptCondition code="alert == 'combat'"/>
        <Parallel>
          <RunQuery query="ambush" into="{spot}" repeat="true"/>
          <KeepRunningUntilFailure>
            <ForceSuccess>
              <ReactiveFallback>
                <!-- Being looked at breaks off a strike at any moment. -->
                <ReactiveSequence name="unseen">
                  <Inverter>
                    <InViewOf player="{target}" fov="170"/>
                  </Inverter>
                  <Sequence>
                    <IsReady action="slash"/>
                    <Near to="{spot}" within="1"/>
                    <!-- It takes a long time to dare the light. -->
                    <IfThenElse>
                      <IsLit at="{target}"/>
                      <Script code="patience := 4000"/>
                      <Script code="patience := 500"/>
                    </IfThenElse>
                    <ForceSuccess name="bide its time">
                      <Timeout msec="{patience}">
                        <MoveTo goal="{spot}" gait="run" stay="true" watch="true"/>
                      </Timeout>
                    </ForceSuccess>
                    <MyTurn at_once="3"/>
                    <PlaySound sound="whisper"/>
                    <SubTree ID="Strike" name="strike" attack="slash"/>
                  </Sequence>
                </ReactiveSequence>
                <MoveTo name="slip behind" goal="{spot}" gait="run" stay="true" watch="true"/>
                <MoveTo name="wait" goal="{target}" within="10" stay="true" watch="true"/>
              </ReactiveFallback>
            </ForceSuccess>
          </KeepRunningUntilFailure>
        </Parallel>
      </ReactiveSequence>
      <SubTree ID="OutOfCombat"/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
