"""Building a behaviour in the game: the buttons, fields and dialogs that make the edits of `game.content.editing`."""
