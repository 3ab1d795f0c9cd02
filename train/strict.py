"""python -m train.strict: gather the strict synonyms of train/written into models/strict.tsv."""

from kb_analytics.models import FOLDER
from kb_loaders.english.spelling import normalise, skeleton
from train.written_text import rows


def table() -> str:
    """A line for each sense: its key, and its synonyms less respellings of the word itself."""
    lines = []
    for key, *_, written in sorted([*rows("senses"), *rows("synonyms")]):
        itself = skeleton(key.partition("%")[0].replace("_", " "))
        lemmas = dict.fromkeys(normalise(lemma.strip()) for lemma in written.split(","))
        synonyms = [lemma for lemma in lemmas if lemma and skeleton(lemma) != itself]
        lines.append(f"{key}\t{', '.join(synonyms)}\n")
    return "".join(lines)


if __name__ == "__main__":
    (FOLDER / "strict.tsv").write_text(table(), "utf-8", newline="\n")
