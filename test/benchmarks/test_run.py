import pytest

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.run import Run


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
