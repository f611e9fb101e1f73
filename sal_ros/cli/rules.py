"""`sal rules TRAIN QUESTIONS`: learn sequence rules, then answer."""

import argparse
import sys
from pathlib import Path

from sal_ros.rules import ALL_RULES, THESIS_RULES, Model
from sal_ros.rules.files import read_examples, read_questions
from sal_ros.rules.sequences import show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "train", type=Path, metavar="TRAIN", help="input<TAB>output a line, symbols apart by spaces"
    )
    parser.add_argument("questions", type=Path, metavar="QUESTIONS", help="an input a line")
    parser.add_argument(
        "--rules", action="store_true", help="print the rules and their evidence on stderr"
    )
    parser.add_argument(
        "--explain", action="store_true", help="print each answer's chain of rewrites on stderr"
    )
    parser.add_argument(
        "--thesis", action="store_true", help="use only the thesis' equivalence learning-rule"
    )


def run(options: argparse.Namespace) -> int:
    examples, questions = read_examples(options.train), read_questions(options.questions)
    model = Model(THESIS_RULES if options.thesis else ALL_RULES)
    model.train(examples)
    if options.rules:
        print(model, file=sys.stderr)
    for question in questions:
        answer = model.answer(question)
        if options.explain:
            print(
                show(question), answer or "No rule leads to an answer.", sep="\n", file=sys.stderr
            )
        print(show(answer.output) if answer else "?", flush=options.explain)
    return 0
