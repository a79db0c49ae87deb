"""Changing a tree while agents run it.

An edit is a change to the file's text, not to the built tree. `source` makes it as a splice, so that comments and
layout stay, and the new text goes through the same loader and checker as one typed in an editor. `palette` lists what
can be added, and `numbers` finds the numbers inside scripts so that they can be tuned like ports.

That leaves each agent with a Brain whose lists follow the old tree's outline. Starting it again would make every edit
look as if it changed everything. So `matching` works out which new node is which old one (a tree diff, as React's
reconciliation does for its components), and `adoption` moves the state across and halts only what cannot go on.
Neither knows how the file was edited, so a save in Groot2 keeps as much state as an edit in the game.
"""
