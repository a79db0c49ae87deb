"""What agents know beyond what they sense of the players. Each subject has a file of state and a file of rules.

Subject                        State         Rules
Bodies and opened doors        clues.py      evidence.py
Targets of other factions      slots.py      factions.py
Where a lost target could be   searches.py   searching.py
"""
