"""A lecturer and phones. Each phone is a browser profile of its own."""

from benchmarks import harness

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


def invite(tab):
    tab.press("Invite the room")
    return tab.page.get_by_test_id("join-address").filter(visible=True).get_attribute("href")


def ask(tab, what):
    tab.press("Invite the room")
    tab.press(what)


def expect_margin(tab, margin):
    script = f"Math.abs(document.querySelector('{harness.STAGE}').dataset.margin - {margin}) < 0.05"
    tab.page.wait_for_function(script)
