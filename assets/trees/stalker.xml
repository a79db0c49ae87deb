<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Stalker">
  <include path="common.xml"/>
  <include path="roles.xml"/>
  <BehaviorTree ID="Stalker">
    <ReactiveFallback>
      <!-- A Precondition is not tested again while it runs, so the stalker stays until it is well. -->
      <Precondition if="health &lt;= 0.25">
        <Cooldown msec="4000">
          <Sequence name="retreat">
            <Exists tag="hive"/>
            <RunQuery query="hive" entity="{hive}" claim="false"/>
            <MoveTo goal="{hive}" gait="run" within="1.2"/>
            <Repeat name="heal" num_cycles="-1" _while="health &lt; 1">
              <Perform action="feed" at="{hive}"/>
            </Repeat>
          </Sequence>
        </Cooldown>
      </Precondition>
      <SubTree ID="MeleeRoles" attack="bite"/>
      <ReactiveSequence name="fight">
        <ScriptCondition code="alert == 'combat'"/>
        <Sequence>
          <Fallback>
            <IsSet key="has_hissed"/>
            <Sequence name="hiss">
              <Script code="has_hissed := true"/>
              <PlaySound sound="hiss"/>
              <ForceSuccess>
                <Perform action="call" at="{target}"/>
              </ForceSuccess>
            </Sequence>
          </Fallback>
          <WhileDoElse>
            <ScriptCondition code="order == 'flank'"/>
            <SubTree ID="HoldAndStrike" name="flank" stance="flank" attack="bite"/>
            <WhileDoElse>
              <!-- Those who tried to get past a target that plugs a gap would only block the rest. -->
              <Sequence name="too many for the gap">
                <InSquad least="4"/>
                <IsInGap at="{target}"/>
              </Sequence>
              <SubTree ID="HoldAndStrike" name="take turns" stance="own_side" attack="bite"/>
              <SubTree ID="HoldAndStrike" name="surround" stance="surround" attack="bite"/>
            </WhileDoElse>
          </WhileDoElse>
        </Sequence>
      </ReactiveSequence>
      <ReactiveSequence>
        <UnsetBlackboard key="has_hissed" _skipIf="alert == 'searching'"/>
        <SubTree ID="OutOfCombat"/>
      </ReactiveSequence>
    </ReactiveFallback>
  </BehaviorTree>
</root>
