<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Listener">
  <include path="common.xml"/>
  <include path="under_fire.xml"/>
  <BehaviorTree ID="Listener">
    <ReactiveFallback>
      <SubTree ID="HideFromFire"/>
      <!-- It lashes out where it last heard or felt someone, whether or not they are still there. -->
      <Sequence name="maul">
        <ScriptCondition code="alert == 'combat'"/>
        <Near to="{target}" within="2"/>
        <IsReady action="maul"/>
        <MyTurn at_once="3"/>
        <Perform action="maul" at="{target}"/>
      </Sequence>
      <!-- It goes near enough to touch, since that is how it finds someone who keeps still. -->
      <ReactiveSequence name="hunt">
        <ScriptCondition code="alert == 'combat'"/>
        <MoveTo goal="{target}" gait="run" within="0.6" stay="true" watch="true"/>
      </ReactiveSequence>
      <!-- The latest noise always wins, so a decoy works even in the middle of a hunt. -->
      <ReactiveSequence name="rush to a noise">
        <IsSet key="noise"/>
        <Fallback name="not yet checked">
          <Inverter>
            <IsSet key="checked"/>
          </Inverter>
          <ScriptCondition code="checked != noise"/>
        </Fallback>
        <Sequence>
          <ForceSuccess>
            <MoveTo goal="{noise}" gait="run" within="0.5"/>
          </ForceSuccess>
          <Script code="reached := noise"/>
          <Sequence name="listen" _while="reached == noise">
            <PlaySound sound="clicks"/>
            <LookAround glances="4"/>
            <DropLead/>
            <Script code="checked := noise"/>
          </Sequence>
        </Sequence>
      </ReactiveSequence>
      <SubTree ID="OutOfCombat"/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
