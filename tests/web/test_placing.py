"""New senses on the page: entered, placed, reviewed, found, and seen in entries and text."""

from playwright.sync_api import expect

from tests.web.pages import MARKUP, PHONE, asks, button, go, held, press, reviewing
from tests.workbench.conftest import HIDING


def said(db):
    return [(r.word, r.verdict, r.relation, r.name, r.sense.definition) for r in db.reviews()]


def test_the_desk_rewords_and_moves_a_new_sense_and_loses_nothing(glossed, visit):
    page = reviewing(visit, "ana")
    definition = page.get_by_label("Definition")
    asks(page, "Is Heisenbug a kind of bug.n.02?")
    expect(page.locator(".card")).to_contain_text("modern (model-written)")
    expect(page.locator(".taxonomy")).to_contain_text("flaw.n.01")
    page.keyboard.press("d")
    expect(definition).to_be_focused()
    definition.fill(f"a rare {MARKUP}")
    page.keyboard.press("Enter")
    press(page, ("2", "a synonym in flaw.n.01"), ("s", "mouse"))
    page.reload()
    asks(page, "mouse")
    button(page.locator(".taxonomy"), "computer.n.01").press("Enter")
    asks(page, "a kind of computer.n.01")
    press(page, ("a", "gizmo"), ("s", "Heisenbug a synonym in flaw.n.01"))

    call = held(page, "reviews", lambda: page.keyboard.press("a"))
    page.keyboard.type("dra")  # begun too early, so its letters must not be keys
    call.continue_()
    asks(page, "glitzy")
    page.keyboard.type("re\n")
    assert said(glossed) == [
        ("mouse", "accept", "kind", "computer.n.01", "a device that moves a pointer"),
        ("heisenbug", "accept", "synonym", "flaw.n.01", f"a rare {MARKUP}"),
    ]
    press(page, ("u", "Heisenbug a synonym in flaw.n.01"))
    expect(definition).to_have_value(f"a rare {MARKUP}")
    assert (len(said(glossed)), page.locator("main img").count()) == (1, 0)

    go(page, "verdicts")
    button(page, "Change").click()
    page.get_by_label("Another place").fill("mike")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="microphone.n.01 a device").click()
    button(page, "Save").click()
    expect(page.locator(".verdicts")).to_contain_text("accept mouse as a kind of microphone.n.01")


def test_a_gap_is_defined_placed_and_then_known(proposed, visit):
    text = "She took a selfie. The selfies were bad."
    assert "selfie" in [gap.word for gap in proposed.gaps(text=text)]
    page = visit("text", viewport=PHONE)
    page.get_by_label("Text", exact=True).fill(text)
    button(page, "Find gaps").click()
    page.get_by_role("link", name="Define selfie").first.click()
    page.get_by_label("Definition").fill("a message that shows a person")
    page.reload()
    button(page, "Find places").click()
    expect(page.locator(".places button")).to_have_count(5)
    page.get_by_label("Another place").fill("flaw.n.01")
    page.keyboard.press("Enter")
    page.locator("aside .places button").click()
    button(page, "A new synset").click()
    expect(page.locator(".taxonomy .here")).to_contain_text("an imperfection")
    page.get_by_label("Name").fill("ana")
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("Accepted selfie as a kind of flaw.n.01.")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert "selfie" in proposed.reviews()[0].sense.examples[0]

    go(page, "text")
    button(page, "Find senses").click()
    expect(page.locator(".tagged")).to_contain_text("selfie")
    page.get_by_role("button", name="selfie").first.click()
    expect(page.locator("aside")).to_contain_text("entered by hand")


def test_a_text_says_where_no_known_sense_fits(db, visit):
    text = "Glide the mouse over the icon to trash the virus that ran in her cell. Fly the beetle."
    words = db.disambiguate(text).words
    page = visit("text")
    page.get_by_label("Text", exact=True).fill(text)
    button(page, "Find senses").click()
    buttons = page.locator(".tagged [aria-pressed]")
    expect(buttons).to_have_count(len(words))
    marked = ["no known sense fits" in label for label in buttons.all_text_contents()]
    assert marked == [word.missing >= 0.5 for word in words]
    page.locator(".tagged .missing").first.click()
    expect(page.get_by_role("link", name="Define a new one")).to_be_visible()


def test_entries_show_new_senses_and_the_search_box_finds_by_meaning(glossed, visit):
    page = visit("word/heisenbug")
    for text in (HIDING, "modern (model-written)", "a kind ofbug.n.02 0.90"):
        expect(page.locator(".senses")).to_contain_text(text)
    go(page, "synset/bug.n.02")
    expect(page.locator("main")).to_contain_text("Heisenbug 0.90 modern (model-written)")

    page.keyboard.type("/an insect that lives in kitchens")
    expect(page.get_by_role("option")).to_have_text(
        "Find by meaning: an insect that lives in kitchens"
    )
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".senses")).to_contain_text("cockroach")
    page.keyboard.type("/a large bird of the water\n")
    expect(page.locator(".senses")).to_contain_text("a large water bird")
