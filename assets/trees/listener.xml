<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Listener">
  <include path="common.xml"/>
  <BehaviorTree ID="Listener">
    <ReactiveFallback>
      <!-- It lashes out where it last heard or felt someone, whether or not they are still there. -->
      <Sequence name="maul">
        <ScriptCondition code="alert == 'combat'"/>
        <Near to="{target}" within="1.3"/>
        <IsReady action="maul"/>
        <MyTurn at_once="3"/>
        <Perform action="maul" at="{target}"/>
      </Sequence>
      <ReactiveSequence name="hunt">
        <ScriptCondition code="alert == 'combat'"/>
        <MoveTo goal="{target}" gait="run" within="1" stay="true" watch="true"/>
      </ReactiveSequence>
      <ReactiveSequence name="rush to a noise">
        <IsSet key="lead"/>
        <Sequence>
          <ForceSuccess>
            <MoveTo goal="{lead}" gait="run" within="0.8"/>
          </ForceSuccess>
          <Script code="checked := lead"/>
          <Sequence _while="checked == lead">
            <PlaySound sound="clicks"/>
            <LookAround glances="4"/>
            <DropLead/>
          </Sequence>
        </Sequence>
      </ReactiveSequence>
      <SubTree ID="OutOfCombat"/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
