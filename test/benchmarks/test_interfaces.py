import pytest

from sal_ros.benchmarks import interfaces
from sal_ros.benchmarks.run import Run
from sal_ros.errors import SalError


def test_checkouts_take_turns_and_each_keeps_its_own_trials(tmp_path, capsys, monkeypatch):
    order = []

    def say(checkout, line, *arguments):
        order.append(checkout.title)
        return ["a step"]

    monkeypatch.setattr(interfaces.Checkout, "say", say)
    Run(tmp_path, part="start", data=interfaces.OWN.folder).perform(interfaces.PARTS)
    assert order == ["This", "The other"] * 8
    rows = [row.split(" | ")[:2] for row in capsys.readouterr().out.splitlines()[4:6]]
    assert rows == [["| symbolic", "This"], ["| symbolic", "The other"]]


def test_a_folder_that_is_no_checkout_is_refused(tmp_path):
    with pytest.raises(SalError, match="not a checkout"):
        Run(tmp_path, data=tmp_path).perform(interfaces.PARTS)
