<?xml version="1.0" encoding="UTF-8"?>
<!-- What a squad does. It only gives out roles: roles.xml says how a member plays each. -->
<root BTCPP_format="4" main_tree_to_execute="Squad">
  <BehaviorTree ID="Squad">
    <Parallel>
      <Repeat name="keep in touch" num_cycles="-1">
        <Sequence>
          <!-- The pause leaves time to silence the first who notices. -->
          <Sleep name="pause" msec="450"/>
          <ShareTarget/>
        </Sequence>
      </Repeat>
      <KeepRunningUntilFailure>
        <ForceSuccess>
          <ReactiveFallback>
            <SubTree ID="FallBack"/>
            <!-- A tactic once begun is seen through. A horde needs none. -->
            <Fallback _skipIf="size &lt; 2 || size > 16">
              <SubTree ID="Flank"/>
              <SubTree ID="Gather"/>
              <SubTree ID="Encircle"/>
              <SubTree ID="CutOff"/>
              <Sleep name="fight as you are" msec="300"/>
            </Fallback>
            <Sleep name="no plan" msec="500"/>
          </ReactiveFallback>
        </ForceSuccess>
      </KeepRunningUntilFailure>
    </Parallel>
  </BehaviorTree>

  <BehaviorTree ID="FallBack">
    <Sequence name="fall back">
      <ScriptCondition code="@leader_lost || @strength &lt; 0.5"/>
      <Regroup/>
      <AssignRole role="fall_back">
        <Sleep name="lie low" msec="4000"/>
      </AssignRole>
    </Sequence>
  </BehaviorTree>

  <!-- Some go round while the rest keep out of the line of fire. Then all strike. -->
  <BehaviorTree ID="Flank">
    <Cooldown name="between flanks" msec="4000">
      <Sequence name="flank">
        <ScriptCondition code="@unseen_for &lt; 4"/>
        <FindFlank name="second way" route="{route}" halfway="{halfway}" mouth="{@rally}"/>
        <Script code="@gathered := true"/>
        <AssignRole name="flankers" role="flank" share="0.5" most="6" to="{halfway}" route="{route}">
          <AssignRole role="suppress" least="0">
            <Timeout name="patience" msec="11000">
              <Parallel success_count="1">
                <WaitForRole role="flank"/>
                <Sequence>
                  <!-- Once the target is among them, there is no more hiding. -->
                  <AssignRole role="hold" least="0" _while="@nearest > 2">
                    <Sleep msec="60000"/>
                  </AssignRole>
                  <Sleep name="last chance" msec="3000"/>
                </Sequence>
              </Parallel>
            </Timeout>
          </AssignRole>
        </AssignRole>
        <SubTree ID="Strike"/>
      </Sequence>
    </Cooldown>
  </BehaviorTree>

  <!-- Once in a fight: those who are strung out, or shot from afar, meet out of sight and come in together. -->
  <BehaviorTree ID="Gather">
    <Sequence name="gather">
      <Inverter>
        <IsSet key="@gathered"/>
      </Inverter>
      <ScriptCondition code="@size >= 3 &amp;&amp; @nearest > 5.5"/>
      <Fallback>
        <ScriptCondition name="strung out" code="@furthest > @nearest + 4"/>
        <WasHit name="shot from afar" msec="4000" within="14"/>
      </Fallback>
      <CanReach to="{@target}"/>
      <Script code="@gathered := true"/>
      <RunQuery query="rally" into="{@rally}"/>
      <AssignRole role="gather" least="2">
        <ForceSuccess>
          <Timeout name="stragglers" msec="5000">
            <WaitForRole role="gather" _while="@nearest > 3"/>
          </Timeout>
        </ForceSuccess>
      </AssignRole>
      <SubTree ID="Strike"/>
    </Sequence>
  </BehaviorTree>

  <!-- Under fire in the open, to take turns is to die in turn. They spread to all sides, and strike at once. -->
  <BehaviorTree ID="Encircle">
    <Cooldown name="between rings" msec="1500">
      <Sequence name="encircle">
        <ScriptCondition code="@size >= 3 &amp;&amp; @nearest &lt; 7 &amp;&amp; @unseen_for &lt; 1"/>
        <WasHit name="under fire" msec="4000" within="14"/>
        <Inverter>
          <IsInGap at="{@target}" widest="2"/>
        </Inverter>
        <CanReach to="{@target}"/>
        <AssignRole role="encircle" least="2">
          <ForceSuccess>
            <Timeout name="close the ring" msec="2000">
              <WaitForRole role="encircle"/>
            </Timeout>
          </ForceSuccess>
        </AssignRole>
        <SubTree ID="Strike"/>
      </Sequence>
    </Cooldown>
  </BehaviorTree>

  <BehaviorTree ID="CutOff">
    <Sequence name="cut off">
      <ScriptCondition code="@target_speed > 3 &amp;&amp; @target_closing &lt; 2 &amp;&amp; @unseen_for &lt; 1.5"/>
      <CanReach to="{@target}"/>
      <AssignRole name="interceptors" role="cut_off" share="0.4" most="4" prefer="furthest">
        <Sleep msec="4000" _while="@target_speed > 1.5"/>
      </AssignRole>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Strike">
    <AssignRole name="strike together" role="strike">
      <Sleep name="rush" msec="2000"/>
    </AssignRole>
  </BehaviorTree>
</root>
