"""The terminal's own menus: asides, overruling the dice, and settings."""

from dataclasses import replace

from offtime.campaign.campaign import Campaign
from offtime.campaign.outlook import outlook
from offtime.campaign.set_aside import HEADINGS
from offtime.campaign.telling import telling_of, told
from offtime.cli.terminal.asking import ask, choose, read_field
from offtime.cli.terminal.screen import QUIET, Screen
from offtime.engine.questions import Field, Question
from offtime.engine.steps import THROW_KINDS
from offtime.model.dice import read_faces
from offtime.model.errors import Refused, quoted
from offtime.model.text import one_line
from offtime.model.working import roll_in_words
from offtime.rules import game
from offtime.rules.overrides.oracle import ask_yes_or_no
from offtime.rules.week.options.calls import call

ROLLS_OFFERED = 20


def start_aside(screen: Screen, campaign: Campaign, seen: int) -> None:
    asides = sorted(game.asides(campaign.peek_ahead()), key=lambda aside: aside.menu)
    labels = {aside.step: aside.label for aside in asides}
    if not labels:
        raise Refused("There is nothing else to do just now.")
    if step := choose(screen, "What else?", labels, {aside.step: aside.menu for aside in asides}):
        _start(screen, campaign, seen, step)


def ask_the_oracle(screen: Screen, campaign: Campaign, seen: int) -> None:
    _start(screen, campaign, seen, ask_yes_or_no.name)


def make_a_call(screen: Screen, campaign: Campaign, seen: int) -> None:
    if not (now := outlook(campaign.peek_ahead())).may_call:
        raise Refused(now.call_note or "There is no personal call to make just now.")
    _start(screen, campaign, seen, call.name)


def _start(screen: Screen, campaign: Campaign, seen: int, step: str) -> None:
    campaign.aside(seen, step)
    if campaign.question.step != step and any(it.step == step for it in campaign.progress.agenda):
        screen.show("That will follow when this question is settled.")


def overrule(screen: Screen, campaign: Campaign, seen: int) -> None:
    labels = {roll.id: roll_in_words(roll) for roll in campaign.progress.rolls[-ROLLS_OFFERED:]}
    if not labels:
        raise Refused("The last answer threw no dice. Undo to reach earlier ones.")
    if roll := choose(screen, "Change which dice? Whatever followed them is played again.", labels):
        typed = read_field(
            screen, Field(id="", label="Faces, or Enter to roll again", required=False), {}
        ).strip()
        campaign.overrule(seen, roll, read_faces(typed) if typed else ())


def use_set_aside(screen: Screen, campaign: Campaign) -> None:
    scraps = campaign.set_aside.scraps()
    if not scraps:
        raise Refused("No words of yours are set aside.")
    labels = {str(n): quoted(one_line(it.text)) for n, it in enumerate(scraps)}
    if number := choose(
        screen, "Read which?", labels, {str(n): HEADINGS[it.why] for n, it in enumerate(scraps)}
    ):
        scrap = scraps[int(number)]
        screen.show(scrap.label, QUIET)
        screen.show(scrap.text, "italic", indent=2)
        way = choose(screen, "What of it?", {"use": "Put it in the journal", "erase": "Erase it for good"})
        if way == "use":
            campaign.put_in_journal(scrap.why, scrap.id)
            screen.show("It is in the journal.", QUIET)
        elif way == "erase":
            campaign.set_aside.erase(scrap.why, scrap.id)


def set_stops(screen: Screen, campaign: Campaign) -> None:
    boxes = campaign.look().rules.week.boxes
    labels = {str(number): box.title for number, box in boxes.items()}
    prompt = "Stop at which boxes, even with nothing to do?"
    stops = _ticked(screen, prompt, labels, [str(box) for box in campaign.settings.stops])
    campaign.configure(replace(campaign.settings, stops=[int(box) for box in stops]))


def set_own_dice(screen: Screen, campaign: Campaign) -> None:
    labels = {kind: campaign.look().say(f"engine.throws.{kind}") for kind in THROW_KINDS}
    kinds = _ticked(screen, "Which dice will you roll yourself?", labels, campaign.settings.own_dice)
    campaign.configure(replace(campaign.settings, own_dice=kinds))


def set_telling(screen: Screen, campaign: Campaign) -> None:
    """Enter keeps each as it is."""
    for it in telling_of(campaign.settings):
        question = Question(id="", step="", prompt=it.prompt, options=tuple(it.options), default=it.chosen)
        campaign.configure(told(campaign.settings, {it.id: ask(screen, question).option}))


def _ticked(screen: Screen, prompt: str, labels: dict[str, str], ticked: list[str]) -> list[str]:
    ids = {str(number): id for number, id in enumerate(labels, 1)}
    screen.show(prompt, "bold")
    screen.row([f"{number} {labels[id]}" for number, id in ids.items()], indent=2)
    now = " ".join(number for number, id in ids.items() if id in ticked) or "none"
    typed = screen.read(f"  Numbers, all or none [{now}] ").lower() or now
    numbers = {"all": [*ids], "none": []}.get(typed, typed.replace(",", " ").split())
    if not set(numbers) <= set(ids):
        raise Refused(f"Type numbers from 1 to {len(ids)}, or all, or none. Nothing was changed.")
    return [id for number, id in ids.items() if number in numbers]
