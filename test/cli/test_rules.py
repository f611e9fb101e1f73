import re

import pytest

from sal_ros import cli
from sal_ros.resources import share

TRAIN = "".join(f"{a} * {b} =\t{' '.join(str(a * b))}\n" for a in range(7) for b in range(a, 7))
TRAIN += "".join(f"{a} * {b} =\t{' '.join(str(a * b))}\n" for a in range(5) for b in range(a))
QUESTIONS = "5 * 4 =\nwhat is this\n2 * 2 * 3 =\n"
ANSWERS = "2 0\n?\n1 2\n"


@pytest.fixture
def sal_rules(tmp_path, capsys):
    def run(train, questions, *options):
        paths = tmp_path / "train.tsv", tmp_path / "questions.txt"
        for path, text in zip(paths, (train, questions), strict=True):
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return cli.run(["rules", *map(str, paths), *options]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\n" + text.replace("\n", "\n \t\n"),
        lambda text: text.replace(" ", " \xa0 ").replace("\t", " \t\t ").replace("\n", " \t\n "),
        str.rstrip,
        lambda text: re.sub(r"[^\t\n]+", r'"\g<0>"', text),
    ],
    ids=["clean", "mark", "crlf", "cr", "blank lines", "stray spaces", "unended", "quoted"],
)
def test_files_as_people_save_them(sal_rules, saved):
    assert sal_rules(saved(TRAIN), saved(QUESTIONS)) == (0, ANSWERS, "")


@pytest.mark.parametrize(
    ("train", "questions", "complaint"),
    [
        ("a\tb\n\nc d\n", "a", "train.tsv, line 3: expected an input, a tab and an output"),
        ("a\tb\tc\n", "a", "line 1: expected an input, a tab and an output, but it has 3 columns"),
        ("a\tb\nc\t \n", "a", "line 2: expected an input, a tab and an output, but one of them"),
        ("a\t" + "b " * 1001, "a", "line 1: more than 1,000 symbols"),
        ("\n", "a", "has no examples"),
        ("é\tb".encode("latin-1"), "a", "UTF-8"),
        ("a\tb".encode("utf-16-le"), "a", "UTF-8"),
        ("a\tb", "a\na\tb", "questions.txt, line 2"),
    ],
)
def test_a_malformed_file_is_named_with_its_line(sal_rules, train, questions, complaint):
    status, out, err = sal_rules(train, questions)
    assert (status, out) == (2, "")
    assert complaint in err


def test_a_missing_file(tmp_path, capsys):
    assert cli.run(["rules", str(tmp_path / "none"), str(tmp_path / "none")]) == 2
    assert "Cannot read" in capsys.readouterr().err


def test_endless_questions_get_a_question_mark(sal_rules):
    questions = "6 * " * 140 + "6 =\n" + "6 * " * 5000 + "6 =\n" + "* " * 290 + "6 =\n"
    assert sal_rules(TRAIN, questions)[1] == "?\n?\n?\n"


def test_rules_and_chains_go_to_stderr(sal_rules):
    _, out, err = sal_rules(TRAIN, QUESTIONS, "--rules", "--explain")
    assert out == ANSWERS
    assert "commutativity: <A> * <B> → <B> * <A> (10 for, 0 against)" in err
    assert "→ 4 * 3 =    by 2 * 2 → 4 (1 for, 0 against)" in err


def test_the_chain_in_the_manual_is_what_it_prints(sal_rules):
    _, _, err = sal_rules(TRAIN, "2 * 2 * 5 =", "--explain")
    assert f"```\n{err}```" in (share() / "docs/rules.md").read_text()
