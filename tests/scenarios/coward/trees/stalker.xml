<!-- A stalker that only runs away. -->
<root BTCPP_format="4" main_tree_to_execute="Coward">
  <include path="common.xml"/>
  <BehaviorTree ID="Coward">
    <SubTree ID="Flee"/>
  </BehaviorTree>
</root>
