from game.records.minds import Minds
from game.replay import FaultFinder, why
from tests.staging import hunter, staged, tree

SHY = """<Fallback>
  <Sequence><Near to="{target}" within="1"/><Perform action="bite" at="{target}"/></Sequence>
  <Face at="{target}" msec="1000"/>
</Fallback>"""


def test_a_fighter_that_never_attacks_is_found_but_not_a_frozen_one_or_one_that_does():
    shy = tree(SHY)
    more = hunter("biter", (4.5, 7.5), "brute"), hunter("ice", (4.5, 2.5), "spitter", frozen=True)
    game, finder, minds = staged(hunter(at=(18.5, 12.5)), *more, files=shy), FaultFinder(), Minds()
    for _ in range(13 * 60):
        finder.take(frame := game.step())
        minds.take(frame)
    found, *others = (finding for finding in finder.findings if finding.fault == "never attacks")
    assert (found.enemy, others) == ("a", [])
    assert "100% of the time, it was not within 1 of target (Near, trees/stalker.xml:4)" in found.text
    assert found.text in why(frame, minds, 0, finder.findings)[-1].text
    assert "never attacks" not in why(frame, minds, 1, finder.findings)[-1].text
