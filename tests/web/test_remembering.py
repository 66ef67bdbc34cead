"""What is remembered from one screen to the next must never show."""

import re

from offtime.campaign.campaign import Campaign
from offtime.campaign.packing import _UNPACKED
from offtime.engine.entities import SHARED
from offtime.web import remembering
from offtime.web.pages import play

SCRIPT = {"Offtime-Drafts": "kept"}


def answer(client, made, note=""):
    with Campaign.open(made.path) as campaign:
        question = campaign.question
        form = {"turn": campaign.turn, "option": question.auto or question.default, "note": note}
    return client.post(made.url + "answer", data=form, headers=SCRIPT)


def afresh(client, made, page=""):
    for memo in (remembering._DRAWN, SHARED, _UNPACKED):
        memo.clear()
    client.application.config["LIBRARY"].let_go()
    return client.get(made.url + page).text


def without_news(page):
    return re.sub(r' *<div class="notice message">.*\n', "", page)


def test_each_screen_is_the_one_that_would_be_drawn_from_nothing(client, new_campaign):
    made = new_campaign(party=2, ship="free-trader")
    for n in range(45):
        reply = answer(client, made, note="We spoke of Ilse Varr." if n == 3 else "")
        assert (reply.status_code, reply.headers["Content-Location"]) == (200, made.url)
        assert without_news(reply.text) == afresh(client, made)
        if n == 6:
            client.post(
                made.url + "write", data={"note": "[[Ilse Varr]] came.", "turn": 0}, follow_redirects=True
            )
            assert client.get(made.url).text.count(">Ilse Varr</a>") == 2
        if n % 10 == 9:
            client.post(made.url + "stops", data={"box": [2 + n // 10]})
            client.post(made.url + "undo", data={"turn": reply.text.split('data-turn="')[1].split('"')[0]})
            assert client.get(made.url).text == afresh(client, made)


def test_so_are_the_pages_that_list_notes_people_and_money(client, new_campaign):
    made = new_campaign(party=2, ship="free-trader", weeks=3)
    pages = ("world/1910", "cast", "cast?view=friends", "cast?q=ilse", "ledger?whole=1", "journal?q=Ilse")
    changes = [
        lambda it: it.note("Ilse Varr was said to be on Harbour."),
        lambda it: it.note("[[Ilse Varr]] came."),
        lambda it: it.delete_note(2),
        lambda it: it.edit_note(1, "Nobody was on *Harbour*."),
        *[lambda it: it.auto_weeks(2)] * 3,
        Campaign.undo,
        Campaign.redo,
    ]
    for n, change in enumerate(changes):
        # By turns, the app's own connection and another program's.
        with Campaign.open(made.path, client.application.config["LIBRARY"].spare if n % 2 else None) as it:
            change(it)
        shown = [client.get(made.url + page).text for page in pages]
        assert shown == [afresh(client, made, page) for page in pages]
        assert shown == [client.get(made.url + page).text for page in pages]


def test_an_answer_that_is_saved_but_cannot_be_shown_leads_on_to_the_screen(
    client, new_campaign, monkeypatch
):
    made = new_campaign()
    screen = play._screen
    with monkeypatch.context() as patched:
        patched.setattr(play, "_screen", lambda: screen() / 0)
        assert answer(client, made, note="[[Ilse Varr]] came.").status_code == 303
    assert "New in the story" in client.get(made.url).text
