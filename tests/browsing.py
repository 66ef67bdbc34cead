"""Driving the app in a browser."""


def settled(page):
    page.wait_for_selector("html:not([aria-busy])", state="attached")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settled(page)


def click(page, name):
    page.get_by_role("button", name=name).click()
    settled(page)
