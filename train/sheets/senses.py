"""Sheets for sentences and strict synonyms, and for the words and senses that WordNet lacks."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import Any

from more_itertools import chunked
from wordfreq import top_n_list, word_frequency

import kb
from kb.loading.wordnet import located
from kb_cypher import silent
from kb_loaders.downloads import nltk_package
from kb_loaders.english.function_words import FUNCTION_WORDS
from kb_loaders.english.ids import PARTS_OF_SPEECH, pos_of, word_name
from kb_loaders.english.morphology import Lemmatiser
from kb_loaders.english.paradigms import inflections
from kb_loaders.glossary import MODERN_FILE
from kb_loaders.wndb import read_wndb
from kb_loaders.wordnet import SenseRecord, WordNet
from train.sheets import Rows, Sheet, write_table
from train.written_text import rows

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


def plan() -> Iterator[Sheet]:
    """The commonest ambiguous words, those of one sense, and those that WordNet lacks."""
    wordnet = princeton_wordnet()
    words = by_frequency(wordnet)
    ambiguous = [senses for senses in words if len(senses) > 1]
    single = [senses for senses in words if len(senses) == 1]
    yield from sheets_of(wordnet, ambiguous, AMBIGUOUS_SENSES, SENSES_PER_SHEET, "senses")
    yield from sheets_of(wordnet, single, SINGLE_SENSE_WORDS, WORDS_PER_SHEET, "synonyms")
    for number, some in enumerate(chunked(words_lacking(wordnet), CANDIDATES_PER_SHEET), 1):
        yield Sheet("modern", number, [" ".join(some)], [])


def plan_goods() -> Iterator[Sheet]:
    """For each synset its commonest member that has no row yet. Phrases have sheets apart."""
    wordnet = princeton_wordnet()
    written = {key for kind in ("senses", "synonyms") for key, *_ in rows(kind)}
    wanted, chosen = synsets_of_goods(wordnet), defaultdict(list)
    for senses in by_frequency(wordnet):
        for sense in senses:
            if sense.synset in wanted and sense.key not in written:
                wanted.remove(sense.synset)
                chosen["phrases" if re.search("[ -]", sense.word) else "words"].append([sense])
    for kind, total in GOODS.items():
        first = FIRST_GOODS_SHEET[kind]
        yield from sheets_of(wordnet, chosen[kind], total, WORDS_PER_SHEET, "synonyms", first)


def princeton_wordnet() -> WordNet:
    """WordNet 3.0, whose sense keys the rows have."""
    with located(nltk_package("wordnet", kb.open().settings.cache, silent)) as folder:
        return read_wndb(folder)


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


def sheets_of(
    wordnet: WordNet,
    words: list[list[SenseRecord]],
    total: int,
    per_sheet: int,
    folder: str,
    first: int = 1,
) -> Iterator[Sheet]:
    """The first `total` senses of some words. All of a word's senses are on one sheet."""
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
        yield Sheet(folder, number, lines, entries)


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


def accept(entries: list[dict[str, Any]], draft: str) -> Rows:
    """Print what is wrong with any sense's line. New senses go straight to the glossary."""
    drafted, sound = read_draft(draft), []
    for number, entry in enumerate(entries, 1):
        fields = drafted.get(str(number), [])
        if len(fields) != 3:
            print(f"{number}: needs two sentences and a field for synonyms")
        elif found := list(faults(fields[:2], entry["forms"])):
            print(f"{number}: {'; '.join(found)}")
        else:
            sound.append([entry["key"], *fields])
    accept_new_senses(draft)
    return sound


def accept_synonyms(entries: list[dict[str, Any]], draft: str) -> Rows:
    """Only the words that have synonyms have a line."""
    drafted = read_draft(draft)
    accept_new_senses(draft)
    lines = ([entry["key"], *drafted.get(str(n), [])] for n, entry in enumerate(entries, 1))
    return [line for line in lines if len(line) == 2]


def read_draft(draft: str) -> dict[str, list[str]]:
    """Each line's fields, by its number. A later line mends an earlier one."""
    return {number: fields for number, *fields in (line.split("|") for line in draft.splitlines())}


def accept_new_senses(draft: str) -> None:
    lines = (line.split("|")[1:] for line in draft.splitlines() if line.startswith("+|"))
    sound = []
    for fields in {tuple(fields[:3]): fields for fields in lines}.values():
        if len(fields) != 6 or fields[1] not in set(PARTS_OF_SPEECH):
            print(f"+{fields[0]}: needs a word, pos, definition, two sentences and synonyms")
        elif found := list(faults(fields[3:5], [fields[0]])):
            print(f"+{fields[0]}: {'; '.join(found)}")
        else:
            sound.append(fields)
    add_to_glossary(sound)
    print(f"Filed {len(sound)} new senses in the glossary.")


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


def add_to_glossary(new_rows: Rows) -> None:
    """Keep it sorted. A row replaces one that has its word and its definition or first sentence."""
    header, *entries = (line.split("\t") for line in MODERN_FILE.read_text("utf-8").splitlines())
    for fields in new_rows:
        new = [field.strip() for field in fields]
        entries = [e for e in entries if e[:2] != new[:2] or (e[2] != new[2] and e[3] != new[3])]
        entries.append(new)
    entries.sort(key=lambda entry: (entry[0].lower(), entry[1], entry[2]))
    write_table([header, *entries], MODERN_FILE)
