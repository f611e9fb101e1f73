import re

import pytest

from sal_ros.resources import share


@pytest.mark.graph
@pytest.mark.parametrize("page", ["README.md", "docs/first-session.md"])
def test_the_conversation_is_what_the_robot_says(sal, page):
    shown = "".join(re.findall(r"```text\n(.*?)```", (share() / page).read_text(), re.DOTALL))
    lines = "".join(re.findall(r"^you> (.*\n)", shown, re.MULTILINE))
    scene = share() / "worlds/scenes/workshop.yaml"
    assert sal("sim", "--body", "symbolic", "--scene", scene, stdin=lines).stdout == shown


def test_every_link_in_the_manual_leads_somewhere():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    broken = []
    for page in (share() / "README.md", *(share() / "docs").rglob("*.md")):
        for path, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
