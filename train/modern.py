"""python -m train.modern: place the glossary that ships, and write models/modern.gz.

It works on the knowledge base in KB_HOME, which should hold the default data. Run it after
`train.places`, and after any change to the glossary.
"""

import gzip
from pathlib import Path
from tempfile import TemporaryDirectory

import kb
from kb.api.placing import placer
from kb.loading.glossary import SHIPPED, place_all, shipped_key
from kb.loading.hypernyms import Hypernyms
from kb_loaders.glossary import MODERN_FILE, read_glossary
from kb_loaders.text import checksum


def main() -> None:
    terms = list(read_glossary(MODERN_FILE))
    with kb.open() as db, TemporaryDirectory() as folder:
        hypernyms, checkpoint = Hypernyms(db, MODERN_FILE, lambda: terms), Path(folder, "places")
        place_all(db, placer(db), hypernyms, terms, len(terms), checkpoint)
        key = shipped_key(checksum([MODERN_FILE]), placer(db))
        SHIPPED.write_bytes(gzip.compress(f"{key}\n{checkpoint.read_text()}".encode(), mtime=0))


if __name__ == "__main__":
    main()
