<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Halberdier">
  <include path="common.xml"/>
  <include path="roles.xml"/>
  <BehaviorTree ID="Halberdier">
    <ReactiveFallback>
      <!-- It takes a second door, but never waits, chases ahead or retreats. -->
      <SubTree ID="FlankRole"/>
      <ReactiveSequence name="fight">
        <ScriptCondition code="alert == 'combat'"/>
        <ForceSuccess>
          <ReactiveFallback>
            <Sequence name="sweep">
              <IsReady action="sweep"/>
              <Near to="{target}" within="3"/>
              <ClearShot at="{target}" on_foot="true"/>
              <Perform action="sweep" at="{target}"/>
            </Sequence>
            <SubTree ID="HoldAndStrike" name="close ranks" stance="surround" attack="sweep"/>
          </ReactiveFallback>
        </ForceSuccess>
      </ReactiveSequence>
      <SubTree ID="OutOfCombat"/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
