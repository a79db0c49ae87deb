<?xml version="1.0" encoding="UTF-8"?>
<!-- Wanders, looks into noises, surrounds its target, takes turns to attack, and flanks when its squad says so. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Hunter">
    <ReactiveFallback>
      <ReactiveSequence name="flank">
        <HasRole role="flank"/>
        <Callout say="flank" words="Go round!" msec="8000"/>
        <Inverter>
          <Near to="{target}" within="1.6"/>
        </Inverter>
        <Sequence>
          <ForceSuccess>
            <FollowRoute/>
          </ForceSuccess>
          <ReportReady/>
          <Face at="{target}" msec="60000"/>
        </Sequence>
      </ReactiveSequence>

      <ReactiveSequence name="hold back">
        <HasRole role="hold"/>
        <Sequence>
          <RunQuery query="hide" into="{cover}" reposition="true"/>
          <MoveTo goal="{cover}" gait="run" within="0.4"/>
          <Face at="{target}" msec="60000"/>
        </Sequence>
      </ReactiveSequence>

      <ReactiveSequence name="rush in">
        <HasRole role="strike"/>
        <Callout say="strike" words="Now!"/>
        <Inverter>
          <Near to="{target}" within="3.5"/>
        </Inverter>
        <MoveTo goal="{target}" gait="run" within="1" stay="true" watch="true"/>
      </ReactiveSequence>

      <ReactiveSequence name="fight">
        <ScriptCondition code="alert == 'combat'"/>
        <Parallel>
          <RunQuery query="surround" into="{spot}" repeat="true"/>
          <KeepRunningUntilFailure>
            <ForceSuccess>
              <ReactiveFallback>
                <Sequence name="take a turn">
                  <CanAttack/>
                  <Fallback name="in position">
                    <Near to="{spot}" within="0.8"/>
                    <Near to="{target}" within="1.5"/>
                  </Fallback>
                  <MyTurn at_once="2"/>
                  <Timeout msec="2000">
                    <MoveTo goal="{target}" gait="run" within="1.1"/>
                  </Timeout>
                  <Attack name="attack"/>
                </Sequence>
                <MoveTo name="surround" goal="{spot}" gait="run" stay="true" watch="true"/>
                <MoveTo name="close in" goal="{target}" gait="run" within="1" stay="true" watch="true"/>
              </ReactiveFallback>
            </ForceSuccess>
          </KeepRunningUntilFailure>
        </Parallel>
      </ReactiveSequence>

      <ReactiveSequence name="investigate">
        <IsSet key="lead"/>
        <Sequence>
          <ForceSuccess>
            <MoveTo goal="{lead}" gait="run" within="1"/>
          </ForceSuccess>
          <LookAround/>
          <DropLead/>
        </Sequence>
      </ReactiveSequence>

      <ReactiveSequence name="search">
        <IsSet key="target"/>
        <Sequence>
          <ForceSuccess>
            <MoveTo goal="{last_known}" gait="run" within="1"/>
          </ForceSuccess>
          <Repeat num_cycles="-1">
            <SubTree ID="Stroll"/>
          </Repeat>
        </Sequence>
      </ReactiveSequence>

      <Face name="stare" at="{glimpse}" msec="5000"/>
      <SubTree ID="Stroll" name="wander"/>
    </ReactiveFallback>
  </BehaviorTree>

  <BehaviorTree ID="Stroll">
    <Sequence>
      <LookAround glances="2"/>
      <ForceSuccess>
        <Sequence>
          <RunQuery query="wander" into="{place}" claim="false"/>
          <MoveTo goal="{place}" within="0.5"/>
        </Sequence>
      </ForceSuccess>
    </Sequence>
  </BehaviorTree>
</root>
