"""Fine-tunes all-MiniLM-L6-v2 on generated lines, and writes the learned reader's file."""

import argparse
import random
import sys
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence
from transformers import BertModel

from sal_ros.hub import model_folder
from sal_ros.language.learned.labels import ACTS, HEADS, RELATIONS
from sal_ros.language.learned.lines import Line, Lines
from sal_ros.language.learned.network import MAX_PIECES, SHIPPED, VERSION, Pieces

BASE = "sentence-transformers/all-MiniLM-L6-v2"
COMMONEST = 12_000
"""Pieces of the base model that are kept, besides endings and those that the lines use."""
BATCH = 16
RATE = 2e-4
UNSCORED = -100

Batch = tuple[torch.Tensor, dict[str, torch.Tensor]]


def kept_pieces(vocabulary: list[str]) -> list[int]:
    """The vocabulary is in order of frequency."""
    pieces = Pieces(vocabulary)
    used = {at for line in islice(Lines(0), 20_000) for at in pieces.of(line.words)[0]}
    return [
        at
        for at, piece in enumerate(vocabulary)
        if piece.isascii()
        and not piece.startswith("[unused")
        and (at < COMMONEST or at in used or (piece.startswith("##") and len(piece) < 6))
    ]


def targets(line: Line, starts: list[int], length: int) -> dict[str, torch.Tensor]:
    wanted = {head: [UNSCORED] * length for head in HEADS}
    wanted["act"][0] = 0
    for at, tag, owner in zip(starts, [0, *line.tags], [0, *line.owners], strict=True):
        wanted["tag"][at] = tag
        if line.clauses and (tag or not at):
            clause = line.clauses[owner]
            wanted["clause"][at] = owner
            wanted["act"][at] = list(ACTS).index(clause.act)
            wanted["relation"][at] = list(RELATIONS).index(clause.relation)
    return {head: torch.tensor(labels) for head, labels in wanted.items()}


def batches(pieces: Pieces, seed: int) -> Iterator[Batch]:
    """Of lines that are about as long as each other, so that little is spent on padding."""
    lines, shuffler = iter(Lines(seed)), random.Random(seed)
    while True:
        cut = [(*pieces.of(line.words), line) for line in islice(lines, 8 * BATCH)]
        cut = sorted((it for it in cut if len(it[0]) <= MAX_PIECES), key=lambda it: len(it[0]))
        groups = [cut[at : at + BATCH] for at in range(0, len(cut), BATCH)]
        for group in shuffler.sample(groups, len(groups)):
            wanted = [targets(line, starts, len(ids)) for ids, starts, line in group]
            yield (
                pad_sequence([torch.tensor(ids) for ids, _, _ in group], batch_first=True),
                {head: pad_sequence([it[head] for it in wanted], True, UNSCORED) for head in HEADS},
            )


def train(
    encoder: BertModel, heads: torch.nn.ModuleDict, data: Iterator[Batch], steps: int
) -> None:
    encoder.embeddings.requires_grad_(False)
    groups: list[dict[str, Any]] = [
        {"params": encoder.encoder.parameters()},
        {"params": heads.parameters(), "lr": 2e-3},
    ]
    optimiser = torch.optim.AdamW(groups, RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 40, 1.5 * (1 - step / steps), 1)
    )
    recent = 0.0
    for step, (ids, wanted) in enumerate(islice(data, steps), 1):
        states = encoder(ids, attention_mask=ids != 0).last_hidden_state
        loss = torch.stack(
            [
                cross_entropy(heads[head](states).flatten(0, 1), labels.flatten(), reduction="sum")
                for head, labels in wanted.items()
            ]
        ).sum() / len(ids)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_([*encoder.encoder.parameters(), *heads.parameters()], 5)
        optimiser.step()
        schedule.step()
        recent += loss.item() / 100
        if step % 100 == 0:
            spent = time.process_time()
            print(f"step {step} of {steps}: loss {recent:.2f}, {spent:.0f} CPU s", file=sys.stderr)
            recent = 0.0


def in_eight_bits(weights: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    """Each large matrix as whole numbers, with a scale for each row."""
    stored = dict(weights)
    for name, weight in weights.items():
        if weight.numel() > 100_000:
            scale = stored[f"{name}.scale"] = weight.abs().amax(dim=1, keepdim=True) / 127
            stored[name] = (weight / scale).round().to(torch.int8)
    return stored


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=2400, help=f"of {BATCH} lines each")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=SHIPPED)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    folder = model_folder(BASE, ["config.json", "model.safetensors", "vocab.txt"])
    vocabulary = (folder / "vocab.txt").read_text(encoding="utf-8").splitlines()
    kept = kept_pieces(vocabulary)
    vocabulary = [vocabulary[at] for at in kept]
    encoder = BertModel.from_pretrained(folder, add_pooling_layer=False)
    table = encoder.embeddings.word_embeddings.weight[kept]
    encoder.set_input_embeddings(torch.nn.Embedding.from_pretrained(table))
    width = encoder.config.hidden_size
    heads = torch.nn.ModuleDict(
        {head: torch.nn.Linear(width, size) for head, size in HEADS.items()}
    )
    train(encoder, heads, batches(Pieces(vocabulary), options.seed), options.steps)
    notes = {
        "version": VERSION,
        "base": BASE,
        "layers": str(encoder.config.num_hidden_layers),
        "vocabulary": "\n".join(vocabulary),
    }
    save_file(in_eight_bits(encoder.state_dict() | heads.state_dict()), options.out, notes)


if __name__ == "__main__":
    main()
