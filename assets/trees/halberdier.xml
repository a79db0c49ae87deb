<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Halberdier">
  <include path="common.xml"/>
  <include path="roles.xml"/>
  <BehaviorTree ID="Halberdier">
    <ReactiveFallback>
      <!-- It is too slow to walk up to one who backs away and shoots. -->
      <Sequence name="thrust">
        <ScriptCondition code="sees_target"/>
        <IsReady action="thrust"/>
        <WasHit name="under fire" msec="3000" within="8"/>
        <Near to="{target}" within="7"/>
        <Inverter>
          <Near to="{target}" within="3"/>
        </Inverter>
        <ClearShot at="{target}"/>
        <ClearShot at="{target}" on_foot="true"/>
        <Perform action="thrust" at="{target}"/>
      </Sequence>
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
