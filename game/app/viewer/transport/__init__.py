"""Moving through a replay: the transport, the timeline and the lists that jump along it."""
