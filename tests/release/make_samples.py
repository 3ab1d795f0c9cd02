"""Makes a home, a backup and their record, with whichever `kb` is imported.

python -m tests.release.make_samples COMMIT
"""

import json
import lzma
import sys
import tarfile
import tempfile
from dataclasses import asdict
from pathlib import Path

import kb
from tests.lexicon import write_all
from tests.release import samples

PASSWORD = "not-a-secret"
ELSEWHERE = "/home/someone/kb"
# Logs name the machine, and the encoder and what is derived can be had again.
LEFT_OUT = ("logs", "run", "console.log", "encoder", "derived")

GLOSSES = "synset\tgloss\texample\nbug.n.02\ta germ in the machine\tthe update removed a bug\n"
INVENTORY = "bug.n :: insect beetle stink_bug\nbug.n :: glitch errors\nbug.n :: germ virus\n"
THESAURUS = "bug,glitch,malfunction,germ,beetle\nglitch,malfunction,snag\nrule,law,edict\n"
TRANSLATIONS = "synset,language,word\nbug.n.02,fra,défaut\nflaw.n.01,fra,défaut\n"
PACK = (
    "[NN] ||| rule ||| edict ||| PPDB2.0Score=3.7 ||| 0-0 ||| ReverseEntailment\n"
    "[NN] ||| bug ||| glitch ||| PPDB2.0Score=4.1 ||| 0-0 ||| Equivalence\n"
)


def load(db, folder):
    def file(name, text):
        (folder / name).write_text(text, encoding="utf-8")
        return folder / name

    files = write_all(folder)
    vectors = dict(line.split(" ", 1) for line in files.vectors.read_text("utf-8").splitlines())
    senses = f"2 32\nmicrobe.n.01 {vectors['germ']}\nbug.n.02 {vectors['glitch']}\n"
    db.load_wordnet(files.wordnet)
    corpus = "\n".join(row["d"] for row in db.query("MATCH (s:Synset) RETURN s.definition AS d"))
    db.load_ppdb(files.paraphrases)
    db.load_ppdb(file("pack", PACK))
    db.load_semcor(files.semcor)
    db.load_glosses(file("glosses.tsv", GLOSSES))
    db.load_vectors(files.vectors, name="default")
    db.load_vectors(file("senses.txt", senses))
    db.embed(file("trained.txt", corpus), dimensions=8, min_count=2, workers=1)
    db.load_thesaurus(file("roget.txt", THESAURUS))
    db.load_translations(file("french.csv", TRANSLATIONS))
    db.load_encoder()
    db.load_clusters(file("published.txt", INVENTORY))


def work(db):
    db.predict(min_weight=0.01, workers=1)
    db.predict(["bug", "rule"], classifier="bayes", model="paper", min_weight=0, workers=1)
    db.cluster(["bug", "rule"], workers=1)
    db.cluster("bug.n", method="cocluster", inventory="cocluster", workers=1)
    db.review("pathogen", "microbe.n.01", "reject", by="Ana", note="too technical")
    db.review("pathogen", "microbe.n.01", "accept", by="Zoë", note='=1+1, "surely"\nin medicine')
    db.review("defect", "bug.n.02", "accept", by="Zoë")
    db.review("defect", "bug.n.02", "reject", by="Ana", note="broader")
    db.review("beetle", "bug.n.01", "related", by="Ana", note="narrower")
    db.review("superbug", "microbe.n.01", "accept", by="Zoë", note="new", new=True)


def record(db):
    status = asdict(db.status())
    return {
        "graph": samples.read_graph(db),
        "files": samples.read_files(db),
        "status": {part: status[part] for part in ("counts", "sources", "computed")},
        "answers": {question: ask(db) for question, ask in samples.QUESTIONS.items()},
    }


def pack(home, path):
    """Archive a home whose server has stopped, with no trace of where it was made."""

    def anonymous(member):
        if Path(member.name).name in LEFT_OUT:
            return None
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        return member

    launch = home / "server" / "launch.json"
    launch.write_text(launch.read_text("utf-8").replace(str(home), ELSEWHERE), encoding="utf-8")
    with tarfile.open(path, "w:xz", preset=9 | lzma.PRESET_EXTREME) as archive:
        for part in sorted(home.iterdir()):
            archive.add(part, part.name, filter=anonymous)
    assert home.parent.name.encode() not in lzma.decompress(path.read_bytes())


def main(release):
    home_file, backup, record_file = (
        samples.sample(release, name) for name in (samples.HOME, samples.BACKUP, samples.RECORD)
    )
    home_file.parent.mkdir()  # so that no set is made twice
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        home = folder / "home"
        (home / "server").mkdir(mode=0o700, parents=True)
        (home / "server" / "password").touch(mode=0o600)
        (home / "server" / "password").write_text(f"{PASSWORD}\n", encoding="utf-8")
        with kb.open(home) as db:
            try:
                load(db, folder)
                work(db)
                db.backup(backup)
                record_file.write_bytes(lzma.compress(json.dumps(record(db)).encode()))
            finally:
                db.server.stop()
        pack(home, home_file)


if __name__ == "__main__":
    main(sys.argv[1])
