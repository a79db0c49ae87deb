import pytest

from game.ai.problems import BadInput
from game.content.tiled.located_json import parse_json


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_each_object_knows_its_line_even_among_its_likes(end):
    lines = ["", '{"note": "{} é",', '"list": [{},', "{},", '{"data": [1,', '2], "inner":', "{}}]}"]
    top = parse_json(end.join(lines).encode("utf-8-sig"), "map.json")
    assert [record.line for record in (top, *top["list"], top["list"][2]["inner"])] == [2, 3, 4, 5, 7]
    assert (top["note"], top["list"][2]["data"]) == ("{} é", "1,\n2")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"a": 1,\n"b": [2,\n]}', "map.json:3: not valid JSON: trailing comma"),
        ('{"a":\n[1, 2\n\n', "map.json:2: not valid JSON: input data was truncated"),
        ('{"a":\n1e999}', "map.json:2: not valid JSON: number out of range"),
        ('{"a":\n' + "9" * 5000 + "}", "map.json:2: not valid JSON"),
        ("[" * 97 + "]" * 97, "nested deeper than the limit of 96"),
        ("[" + "[]," * 400_001 + "[]]", "more than the limit of 400,000 JSON values"),
    ],
    ids=range(6),
)
def test_a_refusal_has_its_line_and_cause(text, message):
    with pytest.raises(BadInput, match=message):
        parse_json(text.encode(), "map.json")
