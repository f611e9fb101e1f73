from itertools import islice

import torch
from hypothesis import given
from hypothesis import strategies as st
from safetensors.torch import save_file
from transformers import BertConfig, BertModel

from sal_ros.language.learned.__main__ import batches, in_eight_bits, train
from sal_ros.language.learned.labels import HEADS
from sal_ros.language.learned.lines import Lines
from sal_ros.language.learned.network import SHIPPED, Network, Pieces
from sal_ros.language.learned.reader import guess
from sal_ros.language.reader import read
from sal_ros.language.words import words_of


def test_the_shipped_reader_is_small_and_reads_lines_of_another_seed():
    lines = list(islice(Lines(seed=99), 100))
    found = [guess(tuple(line.words)) for line in lines]
    acts = [[clause.act for clause in it.clauses] if it else [] for it in found]
    assert (
        sum(it == [c.act for c in line.clauses] for it, line in zip(acts, lines, strict=True)) > 88
    )
    assert SHIPPED.stat().st_size < 25e6


def test_every_labelled_line_has_its_plain_english():
    clauses = [clause for line in islice(Lines(seed=1), 500) for clause in line.clauses]
    assert [clause for clause in clauses if not clause.english()] == []


@given(st.text(max_size=300))
def test_any_text_gets_a_guess_or_none(text):
    found = guess(words_of(text))
    assert found is None or read(found.english())


def test_numpy_gives_what_was_trained_in_torch(tmp_path):
    torch.manual_seed(0)
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "put", "the", "cup", "##s"]
    sizes = {"hidden_size": 24, "intermediate_size": 4800, "num_hidden_layers": 1}
    encoder = BertModel(BertConfig(vocab_size=len(vocabulary), **sizes), add_pooling_layer=False)
    heads = torch.nn.ModuleDict({head: torch.nn.Linear(24, size) for head, size in HEADS.items()})
    train(encoder.eval(), heads, batches(Pieces(vocabulary), 0), 3)
    weights = in_eight_bits(encoder.state_dict() | heads.state_dict())
    save_file(weights, tmp_path / "r", {"layers": "1", "vocabulary": "\n".join(vocabulary)})
    states = encoder(torch.tensor([[2, 4, 6, 7, 5, 3]])).last_hidden_state[0, [0, 1, 2, 4]]
    scores = Network(tmp_path / "r").scores(["put", "cups", "the"])
    assert torch.allclose(heads["act"](states).softmax(1), torch.tensor(scores["act"]), atol=0.005)
