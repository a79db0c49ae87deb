<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Shrieker">
  <include path="common.xml"/>
  <BehaviorTree ID="Shrieker">
    <ReactiveFallback>
      <ReactiveSequence name="panic">
        <IsSet key="target"/>
        <ForceSuccess>
          <Fallback>
            <Sequence name="raise the alarm">
              <IsReady action="shriek"/>
              <PlaySound sound="chirp"/>
              <ForceSuccess>
                <Sequence name="run to an ally">
                  <RunQuery query="calm_ally" entity="{ally}" claim="false"/>
                  <MoveTo goal="{ally}" gait="run" within="2.5"/>
                </Sequence>
              </ForceSuccess>
              <Perform action="shriek"/>
            </Sequence>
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
