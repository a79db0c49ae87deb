"""The players' turret. It is no agent, but enemies sense it and weigh it as a target just as they do a player."""
