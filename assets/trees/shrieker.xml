<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Shrieker">
  <include path="common.xml"/>
  <include path="under_fire.xml"/>
  <BehaviorTree ID="Shrieker">
    <ReactiveFallback>
      <ReactiveSequence name="panic">
        <IsSet key="target"/>
        <ForceSuccess>
          <Fallback>
            <Sequence name="fetch help">
              <IsReady action="shriek"/>
              <RunQuery query="calm_ally" entity="{ally}" claim="false"/>
              <ForceSuccess>
                <ReactiveFallback>
                  <!-- Under fire it would not get there, so it shrieks where it is. -->
                  <WasHit name="under fire" msec="1500" within="6"/>
                  <MoveTo name="run to an ally" goal="{ally}" gait="run" within="2.5"/>
                </ReactiveFallback>
              </ForceSuccess>
              <Perform action="shriek"/>
            </Sequence>
            <!-- With nobody left to fetch, it keeps those who already know up to date. -->
            <Cooldown msec="7000" after="success">
              <Perform name="cry out" action="shriek" _failureIf="alert != 'combat'"/>
            </Cooldown>
            <Timeout msec="3000">
              <SubTree ID="HideFromFire"/>
            </Timeout>
            <Sequence name="keep away">
              <Near to="{target}" within="6"/>
              <SubTree ID="Flee"/>
              <Face at="{target}" msec="400"/>
            </Sequence>
            <Face name="watch" at="{target}" msec="400"/>
          </Fallback>
        </ForceSuccess>
      </ReactiveSequence>
      <SubTree ID="OutOfCombat"/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
