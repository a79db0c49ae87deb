import pytest

from game.ai.problems import BadInput
from game.ai.xmlfile import parse_xml


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        ('<!DOCTYPE a [<!ENTITY b "c">]><a/>', "f:1: XML entity"),
        ("<a>\n<b></a>", "f:2: not valid XML"),
        ("<a>" * 9, "deeper than the limit of 5"),
        ("<a>" + "<b/>" * 30, "limit of 20"),
    ],
)
def test_bad_xml_is_refused_with_its_line(xml, message):
    with pytest.raises(BadInput, match=message):
        parse_xml(xml.encode(), "f", max_depth=5, max_elements=20)


@pytest.mark.parametrize(
    ("declared", "saved"), [("ISO-8859-2", "iso-8859-2"), ("nonsense", "utf-8"), ("UTF-16", "utf-8")]
)
def test_a_declared_encoding_is_used_where_it_fits(declared, saved):
    data = f'<?xml version="1.0" encoding="{declared}"?>\n<a b="ł"/>'.encode(saved)
    root = parse_xml(data, "f", max_depth=5, max_elements=20)
    assert (root.get("b"), root.line) == ("ł", 2)
