"""A small network for tables of features, trained in torch and run in numpy."""

import numpy as np
import torch
from torch import nn

from kb_analytics.sparse import Bools, Floats

WIDTHS = 128, 32
BATCH = 512


def fit_network(
    inputs: Floats, y: Bools, blanked: Floats, epochs: int, seed: int
) -> dict[str, np.ndarray]:
    """`blanked` has the inputs when a witness is absent, else NaN. A fifth are shown so."""
    torch.manual_seed(seed)
    first, second = WIDTHS
    layers = nn.Linear(inputs.shape[1], first), nn.Linear(first, second), nn.Linear(second, 1)
    network = nn.Sequential(
        *(nn.Dropout(0.05), layers[0], nn.SiLU(), nn.Dropout(0.2), layers[1], nn.SiLU(), layers[2])
    )
    x, truth, blank = (torch.tensor(a, dtype=torch.float32) for a in (inputs, y, blanked))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, epochs * -(-len(y) // BATCH))
    for _ in range(epochs):
        for rows in torch.randperm(len(y)).split(BATCH):
            absent = (torch.rand(len(rows), 1) < 0.2) & ~blank.isnan()
            odds = network(torch.where(absent, blank, x[rows]))[:, 0]
            nn.functional.binary_cross_entropy_with_logits(odds, truth[rows]).backward()
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
    return {
        f"{name}{number}": array.detach().numpy().T.astype(np.float32)
        for number, layer in enumerate(layers)
        for name, array in (("layer", layer.weight), ("bias", layer.bias[None].T))
    }
