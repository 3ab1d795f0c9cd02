"""Each rule that withholds a proposal: a pair that no other rule catches, and a near miss."""

import pytest

import kb

# Added to the test snapshot: the members of each new synset, whose name is after its first.
SYNSETS = {
    "n": "Paris; dozen, 12; handful; gray; grey; complement; compliment; route; master; card; "
    "podcast; family; accident; flash; house; ice cream",
    "v": "well, gush; underpay; overpay; stand; understand; cyberattack",
    "a": "happy; unhappy; careful; careless; specific; low",
    "r": "accidentally",
}
# Keys added to the vectors, which tell a name by its capital.
VECTORS = ["Mastercard", "Supercell", "supercell"]

PERSON = "one names a person and the other never does"
OPPOSED = "its prefix or ending sets it against"
OTHER_CLASS = "it is known only as an inflection or another part of speech"
WRONG_HEAD = "it is an inflection, or of another part of speech"
NO_DICTIONARY = "it is in no dictionary, and may be a name or a typo"

# For each reason: the word and synset that it withholds, and then a pair that passes.
RULES = [
    # What WordNet says of the word or the synset
    ("it is a name", "paris.n country.n.01", "earth.n country.n.01"),
    ("the synset is a name", "nation.n united_states.n.01", "nation.n earth.n.01"),
    ("the synset is a number", "series.n dozen.n.01", "series.n handful.n.01"),
    ("it is seldom this part of speech", "well.v flow.v.01", "gush.v flow.v.01"),
    ("WordNet lists it as an antonym", "dark.a bright.a.01", "vivid.a bright.a.01"),
    ("WordNet lists it as an antonym", "dark.a shiny.s.01", "vivid.a shiny.s.01"),
    ("WordNet lists it as an antonym", "shiny.a dark.a.01", "stupid.a dark.a.01"),
    (PERSON, "monarch.n dominion.n.01", "ruler.n dominion.n.01"),
    (PERSON, "power.n monarch.n.01", "child.n monarch.n.01"),
    # Its spelling beside a member's
    ("it is a form or spelling of glass", "glasses.n glass.n.01", "spectacles.n glass.n.01"),
    ("it is a form or spelling of gray", "grey.n gray.n.01", "complement.n compliment.n.01"),
    (
        "it is a form or spelling of accidentally",
        "accidently.r accidentally.r.01",
        "unwittingly.r accidentally.r.01",
    ),
    (f"{OPPOSED} happy", "unhappy.a happy.a.01", "understand.v stand.v.01"),
    (f"{OPPOSED} unhappy", "happy.a unhappy.a.01", "bad.a unhappy.a.01"),
    (f"{OPPOSED} careful", "careless.a careful.a.01", "hopeful.a careful.a.01"),
    (f"{OPPOSED} underpay", "overpay.v underpay.v.01", "pay.v underpay.v.01"),
    ("it is only a part of ice cream", "cream.n ice_cream.n.01", "dessert.n ice_cream.n.01"),
    (
        "computer only modifies it",
        "computer_device.n computer.n.01",
        "computer_device.n device.n.01",
    ),
    ("run only modifies it", "run_test.n run.n.01", "run_away.v run.v.01"),
    ("it is derived from control", "self-control.n power.n.01", "self-control.n care.n.01"),
    ("it is derived from trial", "trialist.n trial.n.01", "ruler.n rule.n.01"),
    # Words that WordNet lacks
    ("it is not spelt as an English word is", "bee.n fly.n.01", "wasp.n fly.n.01"),
    (
        "it is not spelt as an English word is",
        "rule_of_country_law.n power.n.01",
        "rule_of_law.n power.n.01",
    ),
    (
        "it is another spelling of a word that WordNet has",
        "house_fly.n beetle.n.01",
        "house_mouse.n beetle.n.01",
    ),
    (
        "it is an inflection of a word that WordNet has",
        "runs_away.v move.v.01",
        "dash_away.v move.v.01",
    ),
    (OTHER_CLASS, "overpower.n attack.n.01", "overpower.v attack.v.01"),
    (OTHER_CLASS, "cyberattack.n sprint.n.01", "supercell.n sprint.n.01"),
    ("it is an adverb or adjective", "multifamily.n beetle.n.01", "supercell.n beetle.n.01"),
    ("it is an inflection", "podcasting.n act.n.01", "podcaster.n act.n.01"),
    # Compounds that WordNet lacks
    ("it is a fragment of a sentence", "beetle_off.v flee.v.01", "dash_off.v flee.v.01"),
    ("it is a fragment of a sentence", "the_law.n instruction.n.01", "rule_of_law.n idea.n.01"),
    ("it is a free combination", "country-specific.a good.a.01", "fast-moving.a good.a.01"),
    (
        "it is a name, or holds a word that is not English",
        "volkswagen_beetle.n device.n.01",
        "computer_virus.n device.n.01",
    ),
    ("it is a free phrase", "pretty_bright.a good.a.01", "fast-moving.a good.a.01"),
    ("it is a free phrase", "now_accidentally.r quickly.r.01", "unwittingly.r quickly.r.01"),
    ("it is a free combination", "bad_virus.n flaw.n.01", "computer_virus.n flaw.n.01"),
    ("it is a free combination", "move_quickly.v flee.v.01", "dash_off.v flee.v.01"),
    ("it is seldom a verb", "test-run.v supervise.v.01", "co-direct.v supervise.v.01"),
    (WRONG_HEAD, "computer_viruses.n flaw.n.01", "computer_virus.n flaw.n.01"),
    (WRONG_HEAD, "self-rule.a good.a.01", "low-cost.a good.a.01"),
    # Coinages that no dictionary has
    ("it is not in use, and may be a typo", "microbeetle.n fly.n.01", "supercell.n fly.n.01"),
    ("it is commoner in another language", "autoroute.n device.n.01", "supercell.n device.n.01"),
    ("it is a name", "mastercard.n money.n.01", "supercell.n virus.n.01"),
    (NO_DICTIONARY, "goverment.n power.n.01", "supercell.n power.n.01"),  # a prefix
    (NO_DICTIONARY, "nigeria.n country.n.01", "podcaster.n country.n.01"),  # an ending
    (NO_DICTIONARY, "walmart.n cost.n.01", "flashcard.n cost.n.01"),  # two words
]

ADD_SYNSETS = """
UNWIND $rows AS row
CREATE (synset:Synset) SET synset = row
FOREACH (lemma IN row.lemmas |
  MERGE (word:Word {id: toLower(lemma) + '.' + row.pos})
  SET word += {name: toLower(lemma), pos: row.pos, in_wordnet: true}
  CREATE (word)-[:IN_SYNSET {forms: [lemma], rank: 1, count: 0}]->(synset))
"""
ADD_PARAPHRASES = """
UNWIND $rows AS row
MERGE (word:Word {id: row.name + '.' + row.pos})
ON CREATE SET word += {name: row.name, pos: row.pos, in_wordnet: false}
WITH word, row
MATCH (member:Word {id: row.member})
MERGE (word)-[:PARAPHRASE {source: 'cases', weight: 0.5}]->(member)
MERGE (word)<-[:PARAPHRASE {source: 'cases', weight: 0.5}]-(member)
"""
PROPOSED = "MATCH (:Word {id: $word})-[:ATTACHED_TO]->(:Synset {id: $synset}) RETURN 1"


def parsed(pair):
    word, synset = pair.split()
    return word.replace("_", " "), synset


def new_synsets():
    lexnames = {"n": "noun.artifact", "v": "verb.social", "a": "adj.all", "r": "adv.all"}
    for pos, synsets in SYNSETS.items():
        for number, members in enumerate(synsets.split("; ")):
            lemmas = members.split(", ")
            yield {
                "id": f"9{number:07}-{pos}",
                "name": f"{lemmas[0].lower().replace(' ', '_')}.{pos}.01",
                "pos": pos,
                "satellite": False,
                "lemmas": lemmas,
                "definition": "added for a test",
                "examples": [],
                "lexname": lexnames[pos],
            }


def paraphrase(db, word, synset):
    """The row that makes a word a candidate for a synset."""
    member = db.synset(synset).members[0].lower()
    return {"name": word[:-2], "pos": word[-1], "member": f"{member}.{word[-1]}"}


@pytest.fixture(scope="module")
def screened(home, files, tmp_path_factory):
    """Every pair is a candidate, and no weight is too low, so that only a rule withholds one.

    The pairs go straight into the graph, as the loader would fold some of them away.
    """
    _, *lines = files.vectors.read_text(encoding="utf-8").splitlines()
    lines += [f"{key} {lines[0].split(' ', 1)[1]}" for key in VECTORS]
    vectors = tmp_path_factory.mktemp("screening") / "vectors.txt"
    vectors.write_text("\n".join(lines), encoding="utf-8")
    with kb.open(home) as db:
        with db.graph.session() as session:
            session.run("MATCH (n) DETACH DELETE n").consume()
        db.load_wordnet(files.wordnet)
        db.load_ppdb(files.paraphrases)
        db.load_vectors(vectors, name="default")
        db.query(ADD_SYNSETS, rows=list(new_synsets()), write=True)
        rows = [paraphrase(db, *parsed(pair)) for _, *pairs in RULES for pair in pairs]
        db.query(ADD_PARAPHRASES, rows=rows, write=True)
        db.review("pathogen", "bug.n.02", "reject")
        db.review("flaw", "bug.n.02", "related")
        db.predict(classifier="bayes", min_weight=0, workers=1)
        yield db


def outcome(db, pair):
    """The reason that `explain` gives, and whether `predict` wrote the proposal."""
    word, synset = parsed(pair)
    written = db.query(PROPOSED, word=word, synset=db.synset(synset).id)
    return db.explain(word, synset).withheld, bool(written)


@pytest.mark.parametrize(("reason", "caught", "control"), RULES, ids=[rule[1] for rule in RULES])
def test_a_rule_withholds_its_case_and_passes_a_near_miss(screened, reason, caught, control):
    assert outcome(screened, caught) == (reason, False)
    assert outcome(screened, control) == (None, True)


@pytest.mark.parametrize(
    ("reason", "pair"),
    [
        ("its latest verdict is reject", "pathogen.n bug.n.02"),
        ("its latest verdict is related", "flaw.n bug.n.02"),
        ("it is a member already", "glitch.n bug.n.02"),
        ("it is a paraphrase of no member", "guideline.n bug.n.02"),
    ],
)
def test_only_an_open_candidate_is_proposed(screened, reason, pair):
    assert outcome(screened, pair) == (reason, False)
    assert outcome(screened, "malfunction.n bug.n.02") == (None, True)
