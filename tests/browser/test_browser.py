"""`kb browse`, and what it opens in a real Chromium."""

import html
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

import kb
from kb.browser.editable import editable
from kb.browser.guide import guide
from tests.chromium import new_page
from tests.workbench.conftest import save_glossary

WORD_COLOUR, SYNSET_COLOUR = "rgb(255, 196, 84)", "rgb(76, 142, 218)"
LEGIBLE = 9  # pixels of a caption's font on the screen
ON_SCREEN = (
    "all => all.map(one => parseFloat(getComputedStyle(one).fontSize) * one.getScreenCTM().a)"
)
# The edges whose line passes through a node that is not one of their ends.
HIDDEN = """frame => {
  const models = (name) => [...frame.querySelectorAll(name)].map((one) => one.__data__);
  const nodes = models("g.node");
  return models("g.relationship").filter(({ source: a, target: b }) =>
    Array.from({ length: 50 }, (_, step) => step / 50).some((t) => nodes.some((node) =>
      node !== a && node !== b &&
      Math.hypot(a.x + t * (b.x - a.x) - node.x, a.y + t * (b.y - a.y) - node.y) < node.radius))
  ).map((edge) => `${edge.source.propertyMap.name} ${edge.type}`);
}"""
FILLS = """all => Object.fromEntries(all.map(one => [
  [...one.querySelectorAll("text")].map(line => line.textContent.trim()).join(""),
  getComputedStyle(one.querySelector(".b-outline")).fill,
]))"""
GUIDE_QUERIES = [
    html.unescape(query)
    for query in re.findall(r'<pre class="code runnable".*?>(.*?)</pre>', guide(), re.S)
]
LESSONS = [query for query in GUIDE_QUERIES if query.startswith("//")]


@pytest.fixture
def page(chromium):
    page = new_page(chromium)
    yield page
    page.context.close()


@pytest.fixture
def own_db(db):
    """The tests' server, as a user's own."""
    address = db.graph.address
    with kb.open(uri=address.uri, password=address.password) as own:
        yield own


@pytest.fixture
def grown(reviewed):
    """With new senses, a word below `device`, an offensive sense, and `earwig` in bug's last."""
    reviewed.review("earwig", "bug.n.04", "accept", by="ana", new=True)
    reviewed.review("critter", "bug.n.01", "related", by="ana")
    save_glossary(reviewed)
    reviewed.review("glitzy", "shiny.s.01", "accept", by="ana")
    with reviewed.graph.session() as session:
        session.run(
            """MATCH (new:Word {id: 'malfunction.n'}), (synset:Synset {name: 'bug.n.04'}),
                  (:Word {id: 'error.n'})-[sense:IN_SYNSET]->()
            CREATE (new)-[:ATTACHED_TO {model: 'default', weight: 0.35}]->(synset)
            SET sense.offensive = true"""
        ).consume()
        yield reviewed
        session.run("MATCH ()-[sense:IN_SYNSET]->() REMOVE sense.offensive").consume()


def lesson(question):
    (query,) = (query for query in LESSONS if question in query.partition("\n")[0])
    return query


def sign_in(page, link, password):
    page.goto(link.url)
    expect(page.get_by_test_id("connect")).to_be_in_viewport(ratio=1)
    page.get_by_test_id("password").fill(password)
    page.get_by_test_id("connect").click()
    page.get_by_text("WordNet and its paraphrases").first.wait_for()


def run(page):
    """Run the query in the editor, and return its frame once that has a result."""
    frames = page.get_by_test_id("frame")
    frames.evaluate_all("all => all.forEach(one => one.dataset.old = true)")
    page.get_by_test_id("editor-Run").click()
    expect(page.locator("[data-testid=frame]:not([data-old])")).to_have_count(1)
    frames.first.get_by_test_id("frame-loaded-contents").wait_for()
    expect(frames.first.get_by_text("Warn", exact=True)).to_have_count(0)
    return frames.first


def legible_captions(frame):
    """Each caption's colour, once the picture has been fitted to its frame."""
    frame.locator("g[transform*=scale] g.node").first.wait_for()
    assert min(frame.locator("g.node text").evaluate_all(ON_SCREEN)) >= LEGIBLE
    expect(frame.get_by_label("Expand the node properties display")).to_be_visible()
    expect(frame).to_be_in_viewport(ratio=1)
    assert frame.evaluate(HIDDEN) == []
    return frame.locator("g.node").evaluate_all(FILLS)


def drawn(db, query):
    return {node.get("id") for row in db.query(query) for node in row["path"][::2]}


def waiting_query(link):
    return parse_qs(urlsplit(link.url).query)["arg"][0]


@pytest.mark.slow
def test_a_word_and_then_every_query_of_the_guide(page, grown):
    hosts = set()
    page.on("requestfinished", lambda done: hosts.add(urlsplit(done.url).hostname))
    sign_in(page, grown.browse("bugs"), grown.graph.address.password)
    colours = legible_captions(run(page))
    assert {colours[word] for word in ("bug.n", "bug.v", "earwig.n")} == {WORD_COLOUR}
    assert colours["bug.n.01"] == SYNSET_COLOUR
    assert "creepy-crawly.n" in colours, "a long caption is not cut off"
    assert colours["error.n"] not in (WORD_COLOUR, SYNSET_COLOUR), "it is marked as offensive"
    frame = page.get_by_test_id("frame").first
    frame.locator("g.node", has_text="bug.n.02").dblclick()
    expect(frame.locator("g.relationship", has_text="reject")).to_have_count(1)
    assert frame.evaluate(HIDDEN) == []

    drawer, clicked, edges = page.get_by_test_id("guidesDrawer"), [], {}
    for number, title in enumerate(re.findall("<h3>(.+)</h3>", guide())):
        if number:
            drawer.get_by_test_id("guideNextSlide").click()
        expect(drawer.locator("h3").last).to_have_text(title)
        for box in drawer.locator("pre.runnable").all():
            clicked.append(box.text_content())
            box.click()
            frame = run(page)
            (first, *_), *_ = (row.values() for row in grown.query(clicked[-1]))
            if isinstance(first, list):
                assert first[0]["name"] in " ".join(legible_captions(frame))
                edges |= frame.locator("g.relationship").evaluate_all(FILLS)
            else:
                expect(frame.locator("table")).to_contain_text(str(first))
    assert clicked == GUIDE_QUERIES
    assert len({edges[caption] for caption in ("accept", "related", "reject", "0.95")}) == 4
    assert hosts - {None} <= {"localhost", "127.0.0.1"}


@pytest.mark.slow
def test_a_word_full_of_signs_stays_text_on_a_server_of_the_users_own(page, own_db):
    word = '&#"%+$a'
    own_db.query(
        "MATCH (s:Synset {name: 'bug.n.01'}) "
        "CREATE (:Word {id: $name + '.n', name: $name, pos: 'n'})-[:IN_SYNSET]->(s)",
        {"name": word},
        write=True,
    )
    sign_in(page, own_db.browse(word), own_db.graph.address.password)
    assert legible_captions(run(page))[f"{word}.n"] == WORD_COLOUR


def test_the_guide_leads_with_short_commented_queries():
    assert GUIDE_QUERIES[: len(LESSONS)] == LESSONS
    assert all(3 <= len(query.splitlines()) <= 8 for query in LESSONS)
    assert all(query.endswith("AS path") for query in GUIDE_QUERIES[len(LESSONS) :])


@pytest.mark.parametrize(
    ("question", "old", "new", "first"),
    [
        ("mean?", "'bug'", "'snore'", ["v", 1, "snore.v.01"]),
        ("mean?", "RETURN", "WHERE w.pos = 'v' RETURN s.lexname,", ["verb.emotion"]),
        ("What paraphrases", "0.3", "1.1", []),
        ("gain most", "s.lexname", "w.pos", ["n", 2]),
        ("gain most", "0.5", "0.92", ["noun.state", 1]),
        ("lie below", "'device.n.01'", "'flaw.n.01'", ["malfunction", "bug.n.02", 0.95]),
        ("inherit", "s.pos = 'n'", "w.name = 'annoy'", ["irk", "annoy.v.01", "upset.v.01"]),
        ("verdicts stand", "'accept', 'related', ", "", ["defect", "bug.n.02", "reject"]),
    ],
)
def test_a_small_edit_does_what_it_says(reviewed, question, old, new, first):
    rows = reviewed.query(lesson(question).replace(old, new))
    assert [value for row in rows for value in row.values()][: len(first) or None] == first


def test_the_guide_finds_the_verdict_that_stands(reviewed):
    tie = {"synset": reviewed.synset("bug.n.01").id, "at": "2020-01-02T00:00Z"}
    verdicts = {"critter": ["accept", "related", "reject"], "beetle": ["accept", "related"]}
    tied = [
        tie | {"word": word, "by": verdict, "verdict": verdict}
        for word in verdicts
        for verdict in verdicts[word]
    ]
    reviewed.graph.write("review/record", rows=tied)
    taught, named = (
        {tuple(row.values())[:4] for row in reviewed.query(query)}
        for query in (lesson("verdicts stand"), "verdicts")
    )
    assert taught == named
    assert len(taught) == 4


def test_a_picture_takes_a_word_as_it_is_typed(reviewed):
    expected = reviewed.query("draw-word", word="bug")
    for typed in ("bug", " BUG ", "Bugs"):
        assert reviewed.query(editable("draw-word", word=typed)) == expected != []


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("Mice", {"mouse.n"}),
        ("United_States", {"united states.n"}),
        ("ran away", {"run away.v"}),
        ("bugs.n", {"bug.n"}),
        ("saw.v", {"saw.v"}),
        ("zzxqy", {"There is no such word: zzxqy"}),
        ("mice.v", {"There is no such word: mice.v"}),
        ("critter", {"Nothing was found."}),
    ],
)
def test_a_picture_finds_a_word_or_says_why_not(db, typed, found):
    paths = [row["path"] for row in db.query(editable("draw-hypernyms", word=typed))]
    assert {path if isinstance(path, str) else path[0]["id"] for path in paths} == found


def test_a_picture_takes_any_name_of_a_synset(db):
    expected = db.query("draw-synset", synset="microbe.n.01")
    for typed in ("Microbe.n.01", "germ.n.1", db.synset("microbe.n.01").id):
        assert db.query(editable("draw-synset", synset=typed)) == expected
    missing = db.query(editable("draw-synset", synset="bug.n.9"))
    assert missing == [{"path": "There is no such synset: bug.n.9"}]


@pytest.mark.slow
def test_a_new_knowledge_base_has_seen_every_name_that_the_queries_use(
    tmp_path, files, monkeypatch
):
    """The tests' own server would not do: it remembers the names of earlier tests' edges."""
    monkeypatch.setenv("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1")  # to start sooner
    with kb.open(tmp_path) as db:
        try:
            db.load_wordnet(files.wordnet)
            with db.graph.session(notifications_min_severity="INFORMATION") as session:
                for query in GUIDE_QUERIES:
                    statuses = session.run(query).consume().gql_status_objects
                    assert [one.status_description for one in statuses if one.is_notification] == []
        finally:
            db.server.stop()


def test_a_part_of_speech_is_kept_and_every_lemma_is_drawn(db):
    assert {"run.n", "run.v"} & drawn(db, waiting_query(db.browse("run.n"))) == {"run.n"}
    assert {"saw.n", "see.v"} <= drawn(db, waiting_query(db.browse("saw")))


def test_the_command_opens_the_link_and_tells_the_password(db, cli, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    result = cli("browse", "bug")
    password = db.graph.address.password
    assert opened == [db.browse("bug").url]
    assert opened[0] in result.stdout
    assert f"Password: {password}" in result.stdout
    assert password not in opened[0]


def test_a_synset_is_drawn_by_any_of_its_names(db):
    assert '"bug.n.01"' in waiting_query(db.browse("Bug.n.1"))


def test_the_password_of_the_users_own_server_is_not_repeated(own_db):
    assert own_db.browse().password is None


def test_an_unknown_word_opens_nothing(db, cli, monkeypatch):
    monkeypatch.setattr("webbrowser.open", pytest.fail)
    result = cli("browse", "bugg")
    assert result.exit_code == 1
    assert "Did you mean bug" in result.stderr
