"""Sheets for the writers of train/written, and the check of what they hand in.

python -m train.writing plan WORDNET SHEETS   choose the words, and write the sheets to a folder
python -m train.writing goods WORDNET SHEETS  then further sheets, of things that shops sell
python -m train.writing accept SHEETS DRAFT   check a draft, named as its sheet is, and file it
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, groupby
from pathlib import Path

import click
from wordfreq import top_n_list, word_frequency

from kb_loaders.english.function_words import FUNCTION_WORDS
from kb_loaders.english.ids import PARTS_OF_SPEECH, pos_of, word_name
from kb_loaders.english.morphology import Lemmatiser
from kb_loaders.english.paradigms import inflections
from kb_loaders.glossary import MODERN_FILE
from kb_loaders.wndb import read_wndb
from kb_loaders.wordnet import SenseRecord, WordNet
from train.written_text import WRITTEN, rows

AMBIGUOUS_SENSES, SENSES_PER_SHEET = 40_000, 250
SINGLE_SENSE_WORDS, WORDS_PER_SHEET = 6_000, 1_000
CANDIDATE_WORDS, CANDIDATES_PER_SHEET = 120_000, 3_000
PHRASE_DISCOUNT = 0.003  # wordfreq gives a phrase nearly the frequency of its rarest word
GOODS, FIRST_GOODS_SHEET = {"words": 2_000, "phrases": 3_000}, {"words": 101, "phrases": 201}
GOODS_FILES = ("noun.artifact", "noun.food")
NOT_SOLD = {  # nor is anything below these
    *("building.n.01", "area.n.05", "establishment.n.04", "housing.n.01", "way.n.06"),
    *("facility.n.01", "excavation.n.03", "building_complex.n.01", "defensive_structure.n.01"),
    *("weapon.n.01", "weaponry.n.01", "craft.n.02", "medicine.n.02", "drug_of_abuse.n.01"),
}
MARKED = re.compile(r"[^*]*\*([^*]+)\*[^*]*")


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("folder", type=Path)
@click.argument("sheets", type=Path)
def plan(folder: Path, sheets: Path) -> None:
    wordnet = read_wndb(folder)
    words = by_frequency(wordnet)
    ambiguous = [senses for senses in words if len(senses) > 1]
    single = [senses for senses in words if len(senses) == 1]
    sheets.mkdir(parents=True, exist_ok=True)
    write_sheets(wordnet, ambiguous, AMBIGUOUS_SENSES, SENSES_PER_SHEET, sheets / "senses")
    write_sheets(wordnet, single, SINGLE_SENSE_WORDS, WORDS_PER_SHEET, sheets / "synonyms")
    lacking = words_lacking(wordnet)
    for number, start in enumerate(range(0, len(lacking), CANDIDATES_PER_SHEET), 1):
        text = " ".join(lacking[start : start + CANDIDATES_PER_SHEET])
        (sheets / f"modern-{number:03}.txt").write_text(text + "\n", "utf-8")


@main.command()
@click.argument("folder", type=Path)
@click.argument("sheets", type=Path)
def goods(folder: Path, sheets: Path) -> None:
    """For each synset its commonest member that has no row yet. Phrases have sheets apart."""
    wordnet = read_wndb(folder)
    written = {key for kind in ("senses", "synonyms") for key, *_ in rows(kind)}
    wanted, chosen = synsets_of_goods(wordnet), defaultdict(list)
    for senses in by_frequency(wordnet):
        for sense in senses:
            if sense.synset in wanted and sense.key not in written:
                wanted.remove(sense.synset)
                chosen["phrases" if re.search("[ -]", sense.word) else "words"].append([sense])
    sheets.mkdir(parents=True, exist_ok=True)
    for kind, total in GOODS.items():
        stem, first = sheets / "synonyms", FIRST_GOODS_SHEET[kind]
        write_sheets(wordnet, chosen[kind], total, WORDS_PER_SHEET, stem, first)


def synsets_of_goods(wordnet: WordNet) -> set[str]:
    below = defaultdict(list)
    for pointer in wordnet.pointers:
        if pointer.type == "HYPERNYM":
            below[pointer.target].append(pointer.source)
    left_out = [id for id, name in wordnet.names().items() if name in NOT_SOLD]
    for synset in left_out:  # which grows meanwhile
        left_out += below[synset]
    return {s.id for s in wordnet.synsets if s.lexname in GOODS_FILES}.difference(left_out)


def by_frequency(wordnet: WordNet) -> list[list[SenseRecord]]:
    """Each word's senses, the commonest word first. Names and function words are left out."""
    names = {p.source for p in wordnet.pointers if p.type == "HYPERNYM" and p.instance}
    senses_of: defaultdict[str, list[SenseRecord]] = defaultdict(list)
    tagged: defaultdict[str, float] = defaultdict(float)
    for sense in sorted(wordnet.senses, key=lambda sense: sense.rank):
        name = word_name(sense.word)
        tagged[name] += sense.frequency + 0.5
        is_word = name not in FUNCTION_WORDS or (pos_of(sense.word) != "n" and sense.frequency)
        if is_word and sense.synset not in names and re.fullmatch("[a-z][a-z' -]+", name):
            senses_of[sense.word].append(sense)

    def frequency(word: str) -> float:
        """Of all its forms, shared among the spelling's parts of speech as in tagged text."""
        name = word_name(word)
        share = sum(sense.frequency + 0.5 for sense in senses_of[word]) / tagged[name]
        forms = [form for form in inflections(word, wordnet.irregular) if form not in tagged]
        total = sum(word_frequency(form, "en") for form in (name, *forms))
        return share * total * PHRASE_DISCOUNT ** len(re.findall("[ -]", name))

    return [senses_of[word] for word in sorted(senses_of, key=frequency, reverse=True)]


def write_sheets(
    wordnet: WordNet,
    words: list[list[SenseRecord]],
    total: int,
    per_sheet: int,
    stem: Path,
    first: int = 1,
) -> None:
    """Write each sheet as text for its writer, and as JSON for `accept`."""
    synsets = {synset.id: synset for synset in wordnet.synsets}
    starts = accumulate(map(len, words), initial=0)
    chosen = [
        (start, senses) for start, senses in zip(starts, words, strict=False) if start < total
    ]
    for number, sheet in groupby(chosen, lambda word: word[0] // per_sheet + first):
        lines, entries = [], []
        for _, senses in sheet:
            word = senses[0].word
            lines.append(f"# {word}")
            forms = [word_name(word), *inflections(word, wordnet.irregular)]
            for sense in senses:
                synset = synsets[sense.synset]
                entries.append({"key": sense.key, "forms": forms})
                lines.append(f"{len(entries)} [{', '.join(synset.lemmas[:5])}] {synset.definition}")
        Path(f"{stem}-{number:03}.txt").write_text("\n".join(lines) + "\n", "utf-8")
        Path(f"{stem}-{number:03}.json").write_text(json.dumps(entries), "utf-8")


def words_lacking(wordnet: WordNet) -> list[str]:
    """Common spellings that are no form of any word of WordNet, the commonest first."""
    lemmatiser = Lemmatiser({sense.word for sense in wordnet.senses}, wordnet.irregular)
    return [
        form
        for form in top_n_list("en", CANDIDATE_WORDS)
        if re.fullmatch("[a-z]{3,}", form)
        and form not in FUNCTION_WORDS
        and not any(lemmatiser.lemmas(form, pos) for pos in PARTS_OF_SPEECH)
    ]


@main.command()
@click.argument("sheets", type=Path)
@click.argument("draft", type=Path)
def accept(sheets: Path, draft: Path) -> None:
    kind, _, number = draft.stem.partition("-")
    entries = [] if kind == "modern" else json.loads((sheets / f"{draft.stem}.json").read_bytes())
    lines = [line.split("|") for line in draft.read_text("utf-8").splitlines() if line.strip()]
    drafted = {line[0]: line[1:] for line in lines}  # a later line mends an earlier one
    new = {tuple(line[1:4]): line[1:] for line in lines if line[0] == "+"}
    rows = []
    for place, entry in enumerate(entries, 1):
        fields = drafted.get(str(place), [])
        if kind == "synonyms":
            rows += [[entry["key"], *fields]] if len(fields) == 1 else []
        elif len(fields) != 3:
            print(f"{place}: needs two sentences and a field for synonyms")
        elif found := list(faults(fields[:2], entry["forms"])):
            print(f"{place}: {'; '.join(found)}")
        else:
            rows.append([entry["key"], *fields])
    new_rows = []
    for fields in new.values():
        if len(fields) != 6 or fields[1] not in set(PARTS_OF_SPEECH):
            print(f"+{fields[0]}: needs a word, pos, definition, two sentences and synonyms")
        elif found := list(faults(fields[3:5], [fields[0]])):
            print(f"+{fields[0]}: {'; '.join(found)}")
        else:
            new_rows.append(fields)
    write_table(rows, WRITTEN / kind / f"{number}.tsv")
    add_to_glossary(new_rows)
    print(f"Filed {len(rows)} of {len(entries)} senses, and {len(new_rows)} new ones.")


def faults(sentences: list[str], forms: list[str]) -> Iterator[str]:
    """What is wrong with a sense's sentences. A form's first letters show that it is the word."""
    for sentence in sentences:
        marked = MARKED.fullmatch(sentence)
        if not marked:
            yield "mark the word once, with asterisks"
        elif not marked[1].lower().startswith(tuple(form[:3].lower()[:-1] for form in forms)):
            yield f"*{marked[1]}* is no form of {forms[0]}"
        elif not 6 <= len(sentence.split()) <= 20:
            yield "write 8 to 16 words"


def add_to_glossary(new_rows: list[list[str]]) -> None:
    """Keep it sorted. A row replaces one that has its word and its definition or first sentence."""
    header, *entries = (line.split("\t") for line in MODERN_FILE.read_text("utf-8").splitlines())
    for fields in new_rows:
        new = [field.strip() for field in fields]
        entries = [e for e in entries if e[:2] != new[:2] or (e[2] != new[2] and e[3] != new[3])]
        entries.append(new)
    entries.sort(key=lambda entry: (entry[0].lower(), entry[1], entry[2]))
    write_table([header, *entries], MODERN_FILE)


def write_table(rows: list[list[str]], path: Path) -> None:
    if rows:
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join("\t".join(map(str.strip, row)) + "\n" for row in rows), "utf-8")


if __name__ == "__main__":
    main()
