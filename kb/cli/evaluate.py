"""kb evaluate"""

import click

from kb.cli import Commands


@click.group(
    cls=Commands,
    modules={
        "attachments": "predict:evaluate_attachments",
        "clusters": "cluster:evaluate_clusters",
        "substitutes": "substitute:evaluate_substitutes",
    },
)
def evaluate() -> None:
    """Measure attachments, clusters or substitutes against gold data."""
