"""Learn from the merges that the truth makes, then from those that the network itself meets."""

import argparse
import sys
from collections.abc import Sequence
from math import ceil
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file
from torch import nn

from sal_ros.perception.separation.merging import WEIGHTS
from sal_ros.simulation.separation_training.examples import ALIKE, Example, example, merges

WIDTH, BATCH = 96, 512
# The share of the scenes that each pass goes through, and its steps of descent.
PASSES = ((0.1, 1000), (0.3, 2500), (1.0, 12000))


def fit(table: np.ndarray, steps: int) -> dict[str, np.ndarray]:
    """Weights that take raw cues, from rows of cues, truth and weight."""
    torch.manual_seed(0)
    rows, truth, weight = torch.from_numpy(table).split([table.shape[1] - 2, 1, 1], dim=1)
    mean, spread = rows.mean(dim=0), rows.std(dim=0) + 1e-3
    rows = (rows - mean) / spread
    first = nn.Linear(rows.shape[1], WIDTH)
    network = nn.Sequential(
        first, nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1)
    )
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.004, total_steps=steps)
    for batch in torch.multinomial(weight[:, 0], steps * BATCH, True).view(steps, BATCH):
        # The noise keeps it from leaning on what only drawn scenes have.
        logits = network(rows[batch] + 0.2 * torch.randn(BATCH, rows.shape[1]))
        optimiser.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(logits, truth[batch]).backward()
        optimiser.step()
        schedule.step()
    first.weight.data /= spread
    first.bias.data -= first.weight.data @ mean
    return {name: tensor.numpy() for name, tensor in network.state_dict().items()}


def train(scenes: Sequence[Example], effort: float) -> dict[str, np.ndarray]:
    rng, tables = np.random.default_rng(0), list[np.ndarray]()
    weights = None
    for share, steps in PASSES:
        met = (merges(scene, weights, rng) for scene in scenes[: round(share * len(scenes))])
        tables += [table for table in met if table.size]
        weights = fit(np.vstack(tables), round(effort * steps))
        print(f"Learned from {sum(map(len, tables)):,} pairs.", file=sys.stderr)
    assert weights is not None
    return weights


def main(share: float, out: Path) -> None:
    """With that share of the scenes and of the steps."""
    torch.set_num_threads(1)
    mixed, alike = (
        list(filter(None, map(example, seeds[: ceil(share * len(seeds))])))
        for seeds in (range(ALIKE.start), ALIKE)
    )
    # One has never seen things of one paint together, and so leans on colour; the other on shape.
    networks = [train(mixed, share), train(mixed + alike, share)]
    save_file({name: np.stack([it[name] for it in networks]) for name in networks[0]}, out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train the networks that separate things.")
    parser.add_argument("out", type=Path, help=f"the weights; the robot reads {WEIGHTS}")
    parser.add_argument("--quick", action="store_true", help="a twentieth of the scenes and steps")
    options = parser.parse_args()
    main(0.05 if options.quick else 1.0, options.out)
