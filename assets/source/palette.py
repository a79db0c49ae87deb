"""The game's only colours, as ramps from dark to light. The setting is a buried ruin overgrown by a hive."""

INK = "#0d0b14"

RAMPS: dict[str, tuple[str, ...]] = {
    "stone": ("#1a1826", "#292a3d", "#3c4056", "#555d75", "#7b869c", "#aab4c2"),
    "earth": ("#2b1d22", "#4a2f2a", "#72492f", "#a06f3e", "#cfa165"),
    "moss": ("#16302b", "#23513a", "#3f7f3f", "#7fb843", "#d0ec6b"),
    "blood": ("#3d1225", "#7a1c2e", "#bd3038", "#ee6a4c"),
    "flame": ("#b8501e", "#ee8b2b", "#ffc748", "#fff2b0"),
    "violet": ("#251542", "#47257a", "#7a45b5", "#b582e6"),
    "flesh": ("#5c1f4f", "#a03070", "#e0589a", "#ffa6c6"),
    "teal": ("#113a52", "#17698a", "#2aa8bd", "#86ebe6"),
    "bone": ("#6b6260", "#a2988a", "#d6cdb6", "#fbf7ea"),
    "slate": ("#0f1c1f", "#1e3436", "#2f4c4a", "#436862", "#6f9586", "#b3ccb4"),
    "chitin": ("#1c1020", "#2f1a33", "#46294a", "#6b3a5e", "#9c5878", "#d69aa2"),
}
