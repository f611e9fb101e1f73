import io

from sal_ros import cli


def test_one_line_out_for_each_line_in(monkeypatch, capsys):
    typed = "\ufeffPick up the oil jug\r\n\r\nflurb\r\nput it in the bin".encode() + b"\n\xff\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed)))
    assert cli.run(["parse"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[::3] == ["(pick (oil jug))", "(place (in it bin))"]
    assert [line[0] for line in lines] == list("(??(?")
