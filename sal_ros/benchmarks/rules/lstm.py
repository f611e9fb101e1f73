"""The LSTM baseline (thesis, chapter 5), at a size that a CPU trains in seconds."""

from collections.abc import Sequence

import torch
from torch import nn

from sal_ros.benchmarks.rules.datasets import Example
from sal_ros.rules import END, GIVES

WIDTH = 64
FEWEST_STEPS, MOST_STEPS = 300, 1_200
"""Between these, it takes one step for each training example."""
BATCH = 64
LEARNING_RATE = 0.01
_UNSCORED = -100


class Network(nn.Module):
    """Predicts each next symbol."""

    def __init__(self, symbols: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(symbols, WIDTH // 2)
        self.lstm = nn.LSTM(WIDTH // 2, WIDTH, batch_first=True)
        self.readout = nn.Linear(WIDTH, symbols)

    def forward(self, sequences: torch.Tensor) -> torch.Tensor:
        return self.readout(self.lstm(self.embedding(sequences))[0])


def score(
    training: Sequence[Example],
    validation: Sequence[Example],
    seed: int,
    most_steps: int = MOST_STEPS,
) -> dict[str, float]:
    """The share of validation outputs that are wholly right, and the number of parameters."""
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    examples = [*training, *validation]
    symbols = dict.fromkeys([END, GIVES, *(s for pair in examples for side in pair for s in side)])
    number = {symbol: at for at, symbol in enumerate(symbols)}
    length = max(len(question) + len(output) for question, output in examples) + 1
    inputs, targets = [], []
    for question, output in examples:
        padding = length - len(question) - len(output) - 1
        inputs.append([number[s] for s in (*question, GIVES, *output, *[END] * padding)])
        wanted = [number[symbol] for symbol in (*output, END)]
        targets.append([_UNSCORED] * len(question) + wanted + [_UNSCORED] * padding)
    given, expected = torch.tensor(inputs), torch.tensor(targets)

    steps = min(max(len(training), FEWEST_STEPS), most_steps)
    network = Network(len(symbols))
    optimiser = torch.optim.AdamW(network.parameters(), LEARNING_RATE, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, total_steps=steps)
    for batch in torch.randint(len(training), (steps, min(BATCH, len(training)))):
        predicted = network(given[batch]).flatten(0, 1)
        optimiser.zero_grad()
        nn.functional.cross_entropy(predicted, expected[batch].flatten()).backward()
        optimiser.step()
        schedule.step()

    # As in the thesis, one wrong symbol fails an example, so the true ones can be fed back.
    with torch.no_grad():
        right = (network(given).argmax(-1) == expected) | (expected == _UNSCORED)
    return {
        "accuracy": right[len(training) :].all(-1).float().mean().item(),
        "parameters": sum(weights.numel() for weights in network.parameters()),
    }
