"""The steps that many tests of the page take."""

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 700}
MARKUP = '<img src=x onerror="document.title=1">&amp;'


def reviewing(visit, name, query="", **options):
    page = visit(f"review{query}", **options)
    page.get_by_label("Name").fill(name)
    page.keyboard.press("Enter")
    return page


def go(page, view):
    page.evaluate("view => location.hash = `#/${view}`", view)


def asks(page, word):
    expect(page.locator(".desk[aria-busy=false] .question")).to_contain_text(word)


def press(page, *steps):
    """Press each key, and wait for the question that should follow it."""
    for key, then in steps:
        page.keyboard.press(key)
        asks(page, then)


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def held(page, route, action):
    """Do something, and return its call to a route, which waits until it is let go on."""
    calls = []
    page.route(f"**/api/{route}?*", lambda call: calls.append(call), times=1)
    action()
    while not calls:
        page.wait_for_timeout(10)
    return calls[0]


def copied(page, control):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    control.click()
    expect(button(page, "Copied")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def is_uncovered(page, element):
    """Wait until all of an element is on the screen, with nothing over its lower edge."""
    check = """element => {
        const { top, bottom, left, width } = element.getBoundingClientRect();
        const over = document.elementFromPoint(left + width / 2, bottom - 2);
        return top >= 0 && element.contains(over);
    }"""
    return page.wait_for_function(check, arg=element.element_handle())


def verdicts(db):
    return [(review.word, review.verdict, review.by, review.note) for review in db.reviews()]
