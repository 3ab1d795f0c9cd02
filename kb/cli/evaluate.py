"""kb evaluate"""

import click

from kb.cli import Commands


@click.group(
    cls=Commands,
    modules={
        "senses": "disambiguate:evaluate_senses",
        "places": "place:evaluate_places",
        "attachments": "predict:evaluate_attachments",
        "clusters": "cluster:evaluate_clusters",
        "substitutes": "substitute:evaluate_substitutes",
    },
)
def evaluate() -> None:
    """Measure senses, places, attachments, clusters or substitutes against gold data."""
