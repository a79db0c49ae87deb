<!-- A stalker that takes its point and never strikes, so that where it stands can be measured. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Holder">
    <Parallel _while="alert != 'unaware'">
      <RunQuery query="surround" into="{spot}" repeat="true"/>
      <KeepRunningUntilFailure>
        <ForceSuccess>
          <MoveTo goal="{spot}" gait="run" stay="true" watch="true"/>
        </ForceSuccess>
      </KeepRunningUntilFailure>
    </Parallel>
  </BehaviorTree>
</root>
