<?xml version="1.0" encoding="UTF-8"?>
<!-- The queen's tactics, round the three phases of queen.xml. A kind with no `pod` can use that tree alone. -->
<root BTCPP_format="4" main_tree_to_execute="QueenTactics">
  <include path="queen.xml"/>
  <include path="roles.xml"/>
  <include path="flush.xml"/>
  <BehaviorTree ID="QueenTactics">
    <ReactiveFallback>
      <!-- In her fury she gives no ground. -->
      <Cooldown name="between retreats" msec="20000" _skipIf="health &lt;= 0.33">
        <SubTree ID="FallBackRole"/>
      </Cooldown>
      <!-- Not reactive, so that no tactic calls off an attack that she has begun. -->
      <Fallback>
        <SubTree ID="FlushOut" attack="pod" _skipIf="alert != 'combat'"/>
        <Cooldown name="between ducks" msec="15000" _skipIf="alert != 'combat' || health > 0.85 || health &lt;= 0.33">
          <Sequence name="take cover">
            <WasHit msec="1000"/>
            <RunQuery query="duck_from_fire" into="{cover}" set="step.max=7"/>
            <Callout say="take_cover" words="Shield me!" msec="8000"/>
            <Timeout msec="2500">
              <MoveTo goal="{cover}" gait="run" within="0.5" watch="true"/>
            </Timeout>
          </Sequence>
        </Cooldown>
        <SubTree ID="Queen" _autoremap="true"/>
      </Fallback>
    </ReactiveFallback>
  </BehaviorTree>
</root>
