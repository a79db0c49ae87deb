<?xml version="1.0" encoding="UTF-8"?>
<!-- Members tell each other where the target is. If it holds a choke point, half of them go round. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Squad">
    <Parallel>
      <Repeat name="keep in touch" num_cycles="-1">
        <Sequence>
          <ShareTarget/>
          <Sleep msec="450"/>
        </Sequence>
      </Repeat>
      <Repeat num_cycles="-1">
        <Fallback>
          <Sequence name="flank">
            <ScriptCondition code="size >= 2 &amp;&amp; size &lt;= 16 &amp;&amp; unseen_for &lt; 4"/>
            <FindFlank route="{route}" halfway="{halfway}" mouth="{rally}"/>
            <AssignRole role="flank" share="0.5" to="{halfway}" route="{route}">
              <Timeout name="patience" msec="12000">
                <Parallel success_count="1">
                  <WaitForRole role="flank"/>
                  <Sequence>
                    <AssignRole role="hold" least="0" _while="nearest > 2">
                      <Sleep msec="60000"/>
                    </AssignRole>
                    <Sleep msec="3000"/>
                  </Sequence>
                </Parallel>
              </Timeout>
            </AssignRole>
            <AssignRole role="strike">
              <Sleep msec="2500"/>
            </AssignRole>
            <Sleep name="between flanks" msec="4000"/>
          </Sequence>
          <Sleep name="fight as you are" msec="400"/>
        </Fallback>
      </Repeat>
    </Parallel>
  </BehaviorTree>
</root>
