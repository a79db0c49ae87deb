<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Queen">
  <include path="common.xml"/>
  <include path="under_fire.xml"/>
  <BehaviorTree ID="Queen">
    <ReactiveFallback>
      <SubTree ID="HideFromFire" range="14"/>
      <ReactiveSequence name="fight">
        <ScriptCondition code="alert == 'combat'"/>
        <Fallback>
          <IsSet key="phase"/>
          <Script code="phase := 0"/>
        </Fallback>
        <ForceSuccess>
          <Fallback>
            <Sequence name="enter a phase" _failureIf="phase == (health > 0.66 ? 1 : health > 0.33 ? 2 : 3)">
              <Script code="phase := health > 0.66 ? 1 : health > 0.33 ? 2 : 3"/>
              <PlaySound sound="roar" _skipIf="phase == 1"/>
              <PlayAnimation animation="call" msec="700"/>
            </Sequence>
            <Sequence name="slam">
              <Near to="{target}" within="2"/>
              <Perform action="slam" at="{target}"/>
            </Sequence>
            <Fallback name="brood phase" _skipIf="phase != 1">
              <Perform action="brood"/>
              <SubTree ID="Bombard" attack="volley"/>
            </Fallback>
            <Fallback name="command phase" _skipIf="phase != 2">
              <Perform action="brood"/>
              <Sequence name="send them round">
                <IsReady action="command"/>
                <Callout say="flank" words="Get behind them!" sound="callout_flank" msec="8000"/>
                <Perform action="command"/>
              </Sequence>
              <Perform action="nova" at="{target}"/>
              <SubTree ID="Bombard" attack="volley"/>
            </Fallback>
            <Fallback name="fury phase" _skipIf="phase != 3">
              <Sequence>
                <ClearShot at="{target}" on_foot="true"/>
                <Perform action="charge" at="{target}"/>
              </Sequence>
              <Perform action="nova" at="{target}"/>
              <Perform action="brood"/>
              <Timeout name="advance" msec="500">
                <MoveTo goal="{target}" gait="run" within="1.6" stay="true" watch="true"/>
              </Timeout>
            </Fallback>
          </Fallback>
        </ForceSuccess>
      </ReactiveSequence>
      <SubTree ID="OutOfCombat"/>
    </ReactiveFallback>
  </BehaviorTree>

  <BehaviorTree ID="Bombard">
    <Fallback>
      <Sequence>
        <Fallback name="has a line">
          <ScriptCondition code="@sees_target"/>
          <ClearShot at="{@target}"/>
        </Fallback>
        <Perform action="{attack}" at="{@target}"/>
      </Sequence>
      <Sequence name="keep her distance">
        <RunQuery query="throne" into="{spot}"/>
        <Timeout msec="800">
          <MoveTo goal="{spot}" gait="run" stay="true" watch="true"/>
        </Timeout>
      </Sequence>
      <Face at="{@target}" msec="100"/>
    </Fallback>
  </BehaviorTree>
</root>
