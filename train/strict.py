"""python -m train.strict: gather the strict synonyms of train/written into models/strict.tsv.gz."""

import gzip

from kb_analytics.models import FOLDER
from kb_loaders.english.spelling import normalise, skeleton
from train.written_text import rows


def table() -> str:
    """A line for each sense: its key, its synonyms less respellings, and those confirmed."""
    written = {key: listed for key, *_, listed in (*rows("senses"), *rows("synonyms"))}
    lines, confirmed = [], dict(rows("confirmed"))
    for key in sorted(written | confirmed):
        itself = key.partition("%")[0].replace("_", " ")
        lemmas = dict.fromkeys(map(normalise, written.get(key, "").split(",")))
        synonyms = [lemma for lemma in lemmas if lemma and skeleton(lemma) != skeleton(itself)]
        lines.append(f"{key}\t{', '.join(synonyms)}\t{confirmed.get(key, '')}\n")
    return "".join(lines)


if __name__ == "__main__":
    (FOLDER / "strict.tsv.gz").write_bytes(gzip.compress(table().encode(), mtime=0))
