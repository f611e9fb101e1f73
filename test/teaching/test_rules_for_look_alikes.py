from sal_ros.innerese import read
from sal_ros.language import Scene
from sal_ros.messages.perception import Thing
from sal_ros.teaching.prohibitions import Prohibition


def test_a_rule_covers_each_thing_that_may_bear_its_name():
    twin = Thing(id="1", name=("blue", "thing"), known=False, maybe=(("acid", "flask"), "vase"))
    scene = Scene((twin, Thing(id="2", name="tire")))
    rule = Prohibition(things=("acid", "flask"))
    assert rule.forbids(read("(pick (blue thing))"), scene)
    assert not rule.forbids(read("(pick tire)"), scene)
