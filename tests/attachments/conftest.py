import pytest

from kb.api.attachments import attachment_config, attachment_scorer


@pytest.fixture
def edges(db):
    """The `ATTACHED_TO` edges of a model, without the tag of the run that wrote them."""

    def read(model="default"):
        rows = db.query(
            "MATCH (w:Word)-[a:ATTACHED_TO {model: $model}]->(s:Synset) "
            "RETURN w.id AS word, s.name AS synset, a.weight AS weight, a.via AS via",
            {"model": model},
        )
        found = {(row["word"], row["synset"]): (row["weight"], row["via"]) for row in rows}
        assert len(found) == len(rows)
        return found

    return read


@pytest.fixture
def scorer(db):
    return attachment_scorer(db, attachment_config(db))
