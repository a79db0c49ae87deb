<?xml version="1.0" encoding="UTF-8"?>
<!-- Subtrees that every kind shares. They reach the game's keys with @. -->
<root BTCPP_format="4">
  <include path="striking.xml"/>
  <include path="under_fire.xml"/>

  <!-- Everything short of a fight, most pressing first. -->
  <BehaviorTree ID="OutOfCombat">
    <ReactiveFallback>
      <SubTree ID="HideFromFire"/>
      <ReactiveSequence name="investigate">
        <IsSet key="@lead"/>
        <SubTree ID="Investigate"/>
      </ReactiveSequence>
      <ReactiveSequence name="search">
        <IsSet key="@target"/>
        <SubTree ID="Search"/>
      </ReactiveSequence>
      <ReactiveSequence name="stare">
        <ScriptCondition code="@alert == 'suspicious'"/>
        <ReactiveFallback>
          <Face at="{@glimpse}" msec="5000"/>
          <Face at="{@noise}" msec="5000"/>
          <LookAround/>
        </ReactiveFallback>
      </ReactiveSequence>
      <SubTree ID="Roam" name="roam"/>
    </ReactiveFallback>
  </BehaviorTree>

  <BehaviorTree ID="Investigate">
    <Sequence>
      <Face at="{@lead}" msec="300"/>
      <ForceSuccess>
        <Fallback>
          <MoveTo goal="{@lead}" gait="run" within="1" _skipIf="@alert != 'searching'"/>
          <MoveTo goal="{@lead}" within="1"/>
        </Fallback>
      </ForceSuccess>
      <Script code="checked := @lead"/>
      <!-- A newer lead starts it all again. -->
      <Sequence _while="checked == @lead">
        <LookAround/>
        <DropLead/>
      </Sequence>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Search">
    <Sequence>
      <ForceSuccess>
        <Sequence name="follow the trail">
          <MoveTo goal="{@last_known}" gait="run" within="0.5"/>
          <Face at="{@expected}" msec="300"/>
          <MoveTo goal="{@expected}" gait="run" within="1"/>
          <LookAround glances="2" msec="450"/>
        </Sequence>
      </ForceSuccess>
      <Callout say="search" words="Spread out!" msec="15000"/>
      <Repeat name="comb the area" num_cycles="-1">
        <Sequence>
          <ForceSuccess>
            <Sequence>
              <RunQuery query="search" into="{place}" reposition="true"/>
              <MoveTo goal="{place}" within="0.4"/>
            </Sequence>
          </ForceSuccess>
          <LookAround glances="2" msec="450"/>
        </Sequence>
      </Repeat>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Roam">
    <Fallback>
      <Sequence name="patrol">
        <NextPatrolPoint into="{place}"/>
        <ForceSuccess>
          <MoveTo goal="{place}" within="0.4"/>
        </ForceSuccess>
        <SubTree ID="CheckSurroundings"/>
        <ForceSuccess>
          <FaceAsPosted/>
        </ForceSuccess>
        <Sleep msec="700"/>
      </Sequence>
      <Sequence name="wander">
        <SubTree ID="CheckSurroundings"/>
        <IfThenElse>
          <IsSet key="@home"/>
          <RandomNumber low="3000" high="7000" result="{pause}"/>
          <RandomNumber low="500" high="2500" result="{pause}"/>
        </IfThenElse>
        <Sleep msec="{pause}"/>
        <!-- Far from every player there is nobody to see it, so it saves the work. -->
        <Sleep name="doze" msec="30000" _while="@detail == 'far'"/>
        <IfThenElse>
          <IsSet key="@home"/>
          <RunQuery query="wander" into="{place}" claim="false"/>
          <RunQuery query="roam" into="{place}" claim="false"/>
        </IfThenElse>
        <MoveTo goal="{place}" within="0.4"/>
      </Sequence>
    </Fallback>
  </BehaviorTree>

  <!-- One who has found a body looks about it at every stop. -->
  <BehaviorTree ID="CheckSurroundings">
    <ForceSuccess>
      <Sequence name="wary">
        <IsWary/>
        <LookAround glances="3" msec="600"/>
      </Sequence>
    </ForceSuccess>
  </BehaviorTree>

  <!-- Runs up to the target and attacks. -->
  <BehaviorTree ID="Strike">
    <Sequence>
      <Timeout msec="2000">
        <MoveTo goal="{@target}" gait="run" within="1.1"/>
      </Timeout>
      <Perform action="{attack}" at="{@target}"/>
    </Sequence>
  </BehaviorTree>

  <!-- Holds a point of the query `stance`, and leaves it to strike when its turn comes. -->
  <BehaviorTree ID="HoldAndStrike">
    <ReactiveFallback>
      <SubTree ID="HideFromFire"/>
      <SubTree ID="BreakThroughCrates"/>
      <Parallel>
        <RunQuery query="{stance}" into="{spot}" repeat="true"/>
        <KeepRunningUntilFailure>
          <ForceSuccess>
            <ReactiveFallback>
              <Sequence name="strike">
                <IsReady action="{attack}"/>
                <Fallback name="in position">
                  <Near to="{spot}" within="0.8"/>
                  <Near to="{@target}" within="1.2"/>
                  <Sequence name="kept from its point by the target">
                    <Near to="{@target}" within="2.2"/>
                    <IsHeldUp/>
                  </Sequence>
                </Fallback>
                <Near to="{@target}" within="6"/>
                <Fallback name="no gulf between">
                  <CanReach to="{@target}"/>
                  <Near to="{@target}" within="1.2"/>
                  <Sequence name="kept from its point by the target">
                    <Near to="{@target}" within="2.2"/>
                    <IsHeldUp/>
                  </Sequence>
                </Fallback>
                <ReactiveSequence>
                  <SubTree ID="Dares"/>
                  <Sequence>
                    <MyTurn at_once="2"/>
                    <SubTree ID="Strike" attack="{attack}"/>
                  </Sequence>
                </ReactiveSequence>
              </Sequence>
              <MoveTo name="hold" goal="{spot}" gait="run" stay="true" watch="true"/>
              <MoveTo name="wait" goal="{@target}" gait="run" within="10" stay="true" watch="true"/>
            </ReactiveFallback>
          </ForceSuccess>
        </KeepRunningUntilFailure>
      </Parallel>
    </ReactiveFallback>
  </BehaviorTree>

  <BehaviorTree ID="Flee">
    <Sequence>
      <RunQuery query="flee" into="{place}"/>
      <MoveTo goal="{place}" gait="run" within="0.4"/>
    </Sequence>
  </BehaviorTree>

  <TreeNodesModel>
    <SubTree ID="Strike">
      <input_port name="attack">One of the kind's actions.</input_port>
    </SubTree>
    <SubTree ID="HoldAndStrike">
      <input_port name="stance">The query that picks its point.</input_port>
      <input_port name="attack">One of the kind's actions.</input_port>
    </SubTree>
  </TreeNodesModel>
</root>
