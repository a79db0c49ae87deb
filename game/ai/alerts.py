"""How alert an agent is. It stands apart from `senses`, so that code which only shows a game need not load the AI."""

ALERTS = ("unaware", "suspicious", "combat", "searching")
UNAWARE, SUSPICIOUS, COMBAT, SEARCHING = range(len(ALERTS))
