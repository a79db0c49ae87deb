import difflib
import doctest

import pytest

from game.ai.behavior import TreeFile
from game.ai.behavior.editing import numbers, source
from game.ai.behavior.editing.source import NewNode, TreeSource
from game.ai.problems import BadInput

XML = """<?xml version="1.0"?>
<root BTCPP_format="4">
\t<BehaviorTree ID="Café">
\t\t<Sequence name="Day shift">
\t\t\t<!-- Rest first. -->
\t\t\t<Sleep  name='nap' msec = '500' /> <!-- short -->
\t\t\t<Inverter>
\t\t\t\t<Script code="a := 1 > 0;
\t\t\t\t  b := 2"/>
\t\t\t</Inverter>
\t\t\t<Sleep msec="9"></Sleep>
\t\t</Sequence>
\t</BehaviorTree>
</root>
"""
NAP = "\t\t\t<Sleep  name='nap' msec = '500' /> <!-- short -->\n"
REST = "\t\t\t<!-- Rest first. -->\n"
LAST = '\t\t\t<Sleep msec="9"></Sleep>\n'
FAIL = NewNode("AlwaysFailure")
EDITS = {
    "set": (lambda s: s.set_attributes({("NAP", "msec"): "20"}), XML.replace("500", "20")),
    "clear": (lambda s: s.set_attributes({("nap", "name"): None}), XML.replace("  name='nap'", "")),
    "new attribute": (
        lambda s: s.set_attributes({("sleep#2", "_while"): "a < 1 && 'é\""}),
        XML.replace('"9"', '"9" _while="a &lt; 1 &amp;&amp; \'é&quot;"'),
    ),
    "add first": (lambda s: s.add("day shift", 0, FAIL), XML.replace(REST, f"\t\t\t<AlwaysFailure/>\n{REST}")),
    "add last": (
        lambda s: s.add("day_shift", 9, NewNode("RunOnce", {}, (FAIL,))),
        XML.replace(LAST, f"{LAST}\t\t\t<RunOnce>\n\t\t\t\t<AlwaysFailure/>\n\t\t\t</RunOnce>\n"),
    ),
    "remove": (lambda s: s.remove("sleep#2"), XML.replace(LAST, "")),
    "remove beside a comment": (lambda s: s.remove("nap"), XML.replace(NAP, "\t\t\t<!-- short -->\n")),
    "replace": (lambda s: s.replace("sleep#2", FAIL), XML.replace(LAST, "\t\t\t<AlwaysFailure/>\n")),
    "move down": (
        lambda s: s.move("nap", "day_shift", 2),
        XML.replace(REST + NAP, "").replace(LAST, LAST + REST + NAP),
    ),
    "move up": (lambda s: s.move("sleep#2", "day_shift", 0), XML.replace(LAST, "").replace(REST, LAST + REST)),
    "move nowhere": (lambda s: s.move("sleep#2", "day_shift", 5), XML),
    "move in": (
        lambda s: s.move("sleep#2", "inverter", 0),
        XML.replace(LAST, "").replace("<Inverter>\n", f"<Inverter>\n\t{LAST}"),
    ),
    "wrap": (
        lambda s: s.wrap("sleep#2", NewNode("Timeout", {"msec": "5"})),
        XML.replace(LAST, f'\t\t\t<Timeout msec="5">\n\t{LAST}\t\t\t</Timeout>\n'),
    ),
    "unwrap": (
        lambda s: s.unwrap("inverter"),
        XML.replace("<Inverter>\n\t\t\t\t", "").replace("\t\t\t</Inverter>\n", ""),
    ),
}


@pytest.mark.parametrize(
    ("encoding", "mark", "ending"),
    [("utf-8", "", "\n"), ("utf-8", "\ufeff", "\r\n"), ("utf-16-be", "\ufeff", "\r\n"), ("cp1252", "", "\r")],
)
@pytest.mark.parametrize("name", EDITS)
def test_an_edit_changes_only_its_own_lines(name, encoding, mark, ending):
    edit, expected = EDITS[name]
    saved = [(mark + text.replace("\n", ending)).encode(encoding) for text in (XML, expected)]
    assert edit(TreeSource(saved[0], "a.xml")) == saved[1]


def test_mixed_line_ends_stay_mixed_and_a_letter_outside_the_encoding_is_escaped():
    data = XML.replace("\n", "\r\n", 3).encode("cp1252")
    edited = TreeSource(data, "a.xml").set_attributes({("nap", "name"): "łóżko"})
    changes = difflib.ndiff(data.decode("cp1252").split("\n"), edited.decode("cp1252").split("\n"))
    assert sum(line[0] in "+-" for line in changes) == 2
    assert TreeFile("a.xml", lambda _: edited).build().outline[1].name == "łóżko"


def test_every_node_has_an_address_of_its_own():
    outline = TreeFile.from_text(XML.replace("<Inverter>", '<Inverter name="nap">')).build().outline
    assert [info.address for info in outline] == ["day_shift", "sleep#1", "inverter", "script", "sleep#2"]


def test_a_format_3_port_is_set_under_its_own_name():
    old = b'<root><BehaviorTree><Parallel success_threshold="1"><A/><B/></Parallel></BehaviorTree></root>'
    assert TreeSource(old, "a.xml").set_attributes({("parallel", "success_count"): "2"}) == old.replace(b"1", b"2")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda s: s.remove("nop"), "no node 'nop'; did you mean 'nap'"),
        (lambda s: s.move("day_shift", "inverter", 0), "into itself"),
        (lambda s: s.unwrap("nap"), "no children"),
        (lambda s: s.set_attributes({("nap", 'a="1" b'): "2"}), "cannot be the name"),
        (lambda s: s.set_attributes({("nap", "name"): "\x01"}), "not valid XML"),
    ],
)
def test_an_impossible_edit_is_refused(edit, message):
    with pytest.raises(BadInput, match=message):
        edit(TreeSource(XML.encode(), "a.xml"))


@pytest.mark.parametrize("module", [source, numbers])
def test_the_examples_in_docstrings_run(module):
    failed, tried = doctest.testmod(module)
    assert (failed, tried > 0) == (0, True)
