from sal_ros.innerese import read
from sal_ros.world.rules import Rule, Rulebook
from sal_ros.world.state import World
from sal_ros.world.things import Thing


def test_a_rule_covers_each_thing_that_may_bear_its_name():
    twin = Thing(id="1", name=("blue", "thing"), known=False, maybe=(("acid", "flask"), "vase"))
    world = World().seeing((twin, Thing(id="2", name="tire")), ())
    rules = Rulebook((Rule(read("(holding (acid flask))")),))
    assert rules.against(read("(pick (blue thing))"), world)
    assert not rules.against(read("(pick tire)"), world)
