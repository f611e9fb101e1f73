import json

from sal_ros import cli


def bench(tmp_path, text):
    (tmp_path / "said.jsonl").write_text(text)
    return cli.run(["bench", "commands", str(tmp_path / "said.jsonl"), "--out", str(tmp_path)])


def test_each_command_is_right_refused_or_wrong(tmp_path, capsys):
    label = {"act": "place", "theme": "oil jug", "target": "stool"}
    texts = [
        "put the jug on the stool",
        "take a jug and set it on the stool",
        "flurb",
        "get the jug",
    ]
    assert bench(tmp_path, "\n".join(json.dumps({"text": text, **label}) for text in texts)) == 0
    row = next(line for line in capsys.readouterr().out.splitlines() if line.startswith("| said"))
    assert [cell.split(" (")[0] for cell in row.split(" | ")[1:]] == ["2 of 4", "1 of 4", "1 of 4"]


def test_a_malformed_line_is_named(tmp_path, capsys):
    assert bench(tmp_path, '\n{"text": "get the jug", "act": "pick"}') == 2
    assert "line 2: 'theme'" in capsys.readouterr().err
