import pytest
import pytmx

from game.ai import Walls
from game.ai.space import WALL, Grid

MAP = """<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2">
<image source="t.png" width="32" height="16"/>
<tile id="1"><properties><property name="{tile}" type="bool" value="true"/></properties></tile></tileset>
<layer id="1" name="{layer}" width="3" height="2"><data encoding="csv">1,0,0,0,0,0</data></layer>
<layer id="2" name="ground" width="3" height="2"><data encoding="csv">1,2,1,1,1,1</data></layer>
<objectgroup id="3" name="{group}"><object id="1" name="{thing}" x="36" y="20" width="4" height="4"/></objectgroup>
</map>"""


def from_map(tmp_path, **names):
    (tmp_path / "m.tmx").write_text(MAP.format(**{"group": "things"} | names))
    return Walls.from_map(pytmx.TiledMap(str(tmp_path / "m.tmx")))


def test_a_maps_walls_come_from_layers_tiles_and_objects(tmp_path):
    walls = from_map(tmp_path, layer="Walls", tile="collides", thing="wall")
    assert (walls.grid.flags.tolist(), walls.tile) == ([[WALL, WALL, 0], [0, 0, WALL]], 16)


@pytest.mark.parametrize(("name", "flags"), [("", WALL), ("zombie", 0)])
def test_a_spawn_point_in_a_layer_of_obstacles_is_no_wall(tmp_path, name, flags):
    assert from_map(tmp_path, layer="walls", tile="x", group="obstacles", thing=name).grid.flags[1, 2] == flags


def test_a_map_with_no_walls_says_what_it_has(tmp_path):
    with pytest.raises(ValueError, match="its layers: deco, ground, things"):
        from_map(tmp_path, layer="deco", tile="shiny", thing="tree")


def test_ones_are_walls_in_cells_and_a_grid_of_ones_is_questioned():
    assert Walls.from_cells([[0, 1, 0]]).grid.flags.tolist() == [[0, WALL, 0]]
    with pytest.raises(ValueError, match="1 is a pit, which can be seen across"):
        Walls.from_grid(Grid([[0, 1, 0]]))
    assert Walls.from_grid(Grid([[0, 1, 0]]), pits=True).grid.flags.tolist() == [[0, 1, 0]]
