import pytest

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.run import Run
from sal_ros.benchmarks.trials import Trials


def test_an_interrupted_run_resumes_and_a_finished_one_starts_anew(tmp_path, capsys):
    tried = []

    def square(key):
        tried.append(key)
        if tried == [0, 1, 2]:
            raise KeyboardInterrupt
        return {"square": key * key}

    def part(run):
        squares = [trial["square"] for trial in run.trials("squares", range(4), square)]
        run.table("Squares", ["Sum"], [[sum(squares)]])

    with pytest.raises(KeyboardInterrupt):
        Run(tmp_path).perform({"part": part})
    Run(tmp_path).perform({"part": part})
    assert tried == [0, 1, 2, 2, 3]
    assert "| 14 |" in capsys.readouterr().out
    Run(tmp_path).perform({"part": part})
    assert tried[5:] == [0, 1, 2, 3]


def test_intervals_match_the_tables():
    assert intervals.proportion([True] * 19 + [False]) == "19 of 20 (95.0%; 76.4 to 99.1)"
    assert intervals.mean([1, 2, 3]) == "2.00 ± 2.48"
    assert intervals.percentile(range(1, 101)) == "50.5 (40.0 to 61.0)"


def test_a_quick_run_takes_the_first_keys_and_cells_go_under_their_headings(tmp_path, capsys):
    def part(run):
        groups = run.groups("powers", range(9), {n: lambda k, n=n: {"y": k**n} for n in (1, 2)}, 3)
        run.tabulate(
            "Sums", *({"n": n, "Sum": it.total("y")} for n, it in groups.items()), {"Sum": 0}
        )
        run.tabulate("Failures")

    Run(tmp_path, quick=True).perform({"part": part})
    printed = capsys.readouterr().out
    assert "| 1 | 3 |\n| 2 | 5 |\n|  | 0 |" in printed
    assert "Failures" not in printed


def test_each_item_of_a_listed_field_counts():
    trials = Trials([{"arm": "ur5", "done": [True, False]}, {"arm": "gen3", "done": [True]}])
    assert trials.proportion("done").startswith("2 of 3")
    assert trials.where(arm="gen3").of("done") == [True]
    assert trials.counts("arm", ["ur5", "panda"]) == {"Ur5": 1, "Panda": 0}
