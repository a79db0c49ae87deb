<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Lobber">
  <include path="common.xml"/>
  <include path="roles.xml"/>
  <include path="under_fire.xml"/>
  <include path="flush.xml"/>
  <BehaviorTree ID="Lobber">
    <ReactiveFallback>
      <SubTree ID="HideFromFire" range="12"/>
      <SubTree ID="FallBackRole"/>
      <ReactiveSequence name="fight">
        <ScriptCondition code="alert == 'combat'"/>
        <Parallel>
          <RunQuery query="lobbing_spot" into="{spot}" repeat="true"/>
          <KeepRunningUntilFailure>
            <ForceSuccess>
              <Fallback>
                <SubTree ID="FlushOut" attack="pod"/>
                <Sequence name="spray">
                  <ScriptCondition code="sees_target"/>
                  <Near to="{target}" within="6"/>
                  <CanPerform action="spray" at="{target}"/>
                  <MyTurn queue="ranged" at_once="2" msec="1200"/>
                  <Perform action="spray" at="{target}"/>
                </Sequence>
                <!-- It stops to think again every so often, since an attack once begun is seen through. -->
                <Timeout msec="400">
                  <ReactiveFallback>
                    <ReactiveSequence name="get in range">
                      <IsReady action="pod"/>
                      <Inverter>
                        <Fallback>
                          <CanPerform action="pod" at="{target}"/>
                          <Near to="{target}" within="2.5"/>
                        </Fallback>
                      </Inverter>
                      <MoveTo goal="{target}" gait="run" within="2.5" stay="true" watch="true"/>
                    </ReactiveSequence>
                    <MoveTo name="keep its range" goal="{spot}" gait="run" stay="true" watch="true"/>
                    <Face at="{target}" msec="400"/>
                  </ReactiveFallback>
                </Timeout>
              </Fallback>
            </ForceSuccess>
          </KeepRunningUntilFailure>
        </Parallel>
      </ReactiveSequence>
      <SubTree ID="OutOfCombat"/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
