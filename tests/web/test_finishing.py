"""A reviewer with no shell lists, changes, adds and downloads on the page."""

from pathlib import Path

from playwright.sync_api import expect

from tests.web.pages import MARKUP, asks, button, go, reviewing, verdicts


def test_verdicts_are_searched_changed_and_taken_back(reviewed, visit):
    reviewed.review("Savvy", "bright.s.03", "accept", by="ana", note=MARKUP)
    page = visit("verdicts")
    rows = page.locator(".verdicts > li")
    expect(rows).to_have_count(5)
    button(page, "Give your name").click()
    page.keyboard.type("ana\n")
    expect(rows).to_have_count(3)
    expect(rows.last).to_contain_text("overruled by ben")
    page.get_by_role("searchbox").fill("IMG savvy")
    page.reload()
    expect(rows).to_have_count(1)
    assert page.locator("main img").count() == 0

    button(page, "Change").press("Enter")
    page.get_by_label("New verdict").select_option("related")
    page.get_by_label("Note").fill("informal")
    page.keyboard.press("Enter")
    expect(rows).to_contain_text("related Savvy for bright.s.03 informal")
    assert verdicts(reviewed)[4:] == [("savvy", "related", "ana", "informal")]
    button(page, "Take back").press("Enter")
    expect(button(page, "Put it back")).to_be_focused()
    assert verdicts(reviewed)[4:] == []
    page.keyboard.press("Enter")
    expect(rows).to_contain_text("Saved.")
    assert [(one.form, one.note) for one in reviewed.reviews()[4:]] == [("Savvy", "informal")]

    page.get_by_role("searchbox").fill("")
    page.get_by_label("Reviewer").select_option("ben")
    expect(rows).to_have_count(2)
    expect(button(page, "Change")).to_have_count(0)


def test_a_rejection_shows_on_the_words_entry(reviewed, visit):
    page = visit("word/defect")
    expect(page.locator("article")).to_contain_text("rejected for bug.n.02")
    go(page, "word/pathogen")
    expect(page.get_by_role("heading", level=1)).to_have_text("pathogen")
    expect(page.locator("article")).not_to_contain_text("rejected")  # as it was overruled


def test_a_word_is_added_to_a_synset(reviewed, visit):
    page = visit("synset/bug.n.02")
    members = page.locator(".members")

    def add(word):
        page.get_by_label("Word", exact=True).fill(word)
        page.keyboard.press("Enter")

    page.get_by_label("Name").fill("cy")
    add("glitch")
    expect(page.get_by_role("alert")).to_contain_text("WordNet has 'glitch' in bug.n.02 already")
    add("defect")
    expect(page.get_by_role("alertdialog")).to_contain_text("ben: reject")
    button(page, "Leave it").click()
    page.get_by_label("Note").fill("jargon")
    add("Heisenbug")
    button(page, "Add it as a new word").click()
    expect(members).to_contain_text("+Heisenbug")
    assert verdicts(reviewed)[4:] == [("heisenbug", "accept", "cy", "jargon")]
    button(page, "Undo").click()
    expect(members).not_to_contain_text("Heisenbug")
    assert verdicts(reviewed)[4:] == []


def test_accepted_words_are_downloaded(reviewed, visit):
    reviewed.review("malfunction", "bug.n.02", "accept", by="ana")
    page = reviewing(visit, "ana")
    asks(page, "Does")
    page.get_by_role("link", name="Verdicts").click()

    def download(format, by):
        page.get_by_label("Format").select_option(format)
        page.get_by_label("Accepted by").select_option(by)
        if format == "lmf":
            page.get_by_label("Lexicon to extend").fill("omw-en:1.4")
        with page.expect_download() as started:
            button(page, "Download").click()
        text = Path(started.value.path()).read_text(encoding="utf-8")
        return [word for word in ("malfunction", "pathogen") if word in text]

    assert download("lmf", "") == ["malfunction", "pathogen"]
    for format in ("tsv", "solr", "elasticsearch"):
        assert download(format, "ana") == ["malfunction"]
    expect(page.locator("aside")).to_contain_text("synonyms.json holds 1 accepted word.")
    page.get_by_label("Format").select_option("ewe")
    button(page, "Download").click()
    expect(page.locator("aside")).to_contain_text("EWE needs the ids of Open English WordNet")
