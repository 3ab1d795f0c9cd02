"""`kb browse`, and what it opens in a real Chromium."""

import html
import re
import shutil
from urllib.parse import parse_qs, urlsplit

import pytest

import kb
from kb.browser.pages import guide

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
WORD_COLOUR, SYNSET_COLOUR = "#FFC454", "#4C8EDA"


@pytest.fixture
def page():
    if CHROMIUM is None:
        pytest.skip("no Chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.set_default_timeout(120_000)
        yield page


@pytest.fixture
def own_db(db):
    """The tests' server, as a user's own."""
    address = db.graph.address
    with kb.open(uri=address.uri, password=address.password) as own:
        yield own


def sign_in(page, link, password):
    page.goto(link.url)
    page.get_by_test_id("password").fill(password)
    page.get_by_test_id("connect").click()
    page.get_by_text("WordNet and its paraphrases").first.wait_for()


def draw(page):
    """Run the query in the editor, and return each caption's colour."""
    page.get_by_test_id("editor-Run").click()
    page.locator("g.node text").first.wait_for()
    return {
        node.text_content().strip(): node.locator("circle.b-outline").get_attribute("fill")
        for node in page.locator("g.node").all()
    }


@pytest.mark.slow
@pytest.mark.parametrize("which", ["db", "own_db"])
def test_a_word_is_drawn_in_our_colours_beside_the_guide(page, request, which):
    db = request.getfixturevalue(which)
    hosts = set()
    page.on("requestfinished", lambda done: hosts.add(urlsplit(done.url).hostname))

    sign_in(page, db.browse("bugs"), db.graph.address.password)

    colours = draw(page)
    assert (colours["bug"], colours["bug.n.01"]) == (WORD_COLOUR, SYNSET_COLOUR)
    assert hosts - {None} <= {"localhost", "127.0.0.1"}


@pytest.mark.slow
def test_a_word_full_of_signs_stays_text_and_the_guide_is_clickable(page, db):
    word = '&#"%+'
    db.query(
        "MATCH (s:Synset {name: 'bug.n.01'}) "
        "CREATE (:Word {id: $name + '.n', name: $name, pos: 'n'})-[:IN_SYNSET]->(s)",
        {"name": word},
        write=True,
    )
    sign_in(page, db.browse(word), db.graph.address.password)
    assert word in draw(page)

    page.locator("pre.runnable").first.click()
    page.get_by_test_id("activeEditor").get_by_text('"bug"').wait_for()


def test_every_query_in_the_guide_runs(db):
    queries = re.findall(r'<pre class="code runnable".*?>(.*?)</pre>', guide(), re.S)
    assert len(queries) >= 8
    for query in queries:
        columns, _ = db.graph.ask(html.unescape(query), {}, timeout=60)
        assert columns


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
    arguments = parse_qs(urlsplit(db.browse("Bug.n.1").url).query)
    assert '"bug.n.01"' in arguments["arg"][0]


def test_the_password_of_the_users_own_server_is_not_repeated(own_db):
    assert own_db.browse().password is None


def test_an_unknown_word_opens_nothing(db, cli, monkeypatch):
    monkeypatch.setattr("webbrowser.open", pytest.fail)
    result = cli("browse", "bugg")
    assert result.exit_code == 1
    assert "Did you mean bug" in result.stderr
