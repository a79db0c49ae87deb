"""The interface's colours, taken from the art's palette, and its sizes in pixels at 1280×720."""

Colour = tuple[int, int, int] | tuple[int, int, int, int]

INK = (13, 11, 20)
PANEL = (22, 20, 33, 244)
WELL = (13, 11, 20)
RAISED = (41, 42, 61)
HOVER = (60, 64, 86)
EDGE = (52, 54, 75)

BRIGHT = (251, 247, 234)
TEXT = (214, 218, 226)
MUTED = (145, 156, 176)
FAINT = (95, 103, 127)

ACCENT = (42, 168, 189)
ACCENT_DARK = (23, 105, 138)
ACCENT_LIGHT = (134, 235, 230)
GOLD = (255, 199, 72)
ORANGE = (238, 139, 43)
GOOD = (127, 184, 67)
BAD = (238, 106, 76)
BLOOD = (189, 48, 56)
VIOLET = (181, 130, 230)

PLAYERS = ((134, 235, 230), (255, 199, 72), (208, 236, 107), (255, 166, 198))
ALERTS = (MUTED, GOLD, BAD, VIOLET)  # In the order of records.snapshot.ALERTS.

SMALL, BODY, LARGE, TITLE = 11, 13, 17, 26
ROW, GAP, PADDING, RADIUS = 24, 4, 12, 4
