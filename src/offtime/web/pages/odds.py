"""The odds under this campaign's rules, with charts."""

from functools import lru_cache

from flask import Blueprint, abort, render_template

from offtime.engine.entities import from_json, to_json
from offtime.model.settings import Settings
from offtime.odds.careers import career_odds
from offtime.odds.report import SERIES, Figure, career_figures, skills_figure, week_figures
from offtime.odds.week import week_odds
from offtime.rulebook.book import rulebook
from offtime.web.hooks import Nav, look

blueprint = Blueprint("odds", __name__)
NAV = Nav("Odds", "odds.read", order=85)
CHARACTERS = 500
"""For each system: as many as a player will wait for."""


@blueprint.get("/odds")
@blueprint.get("/odds/<topic>")
def read(topic: str = "week") -> str:
    careers = {name: career.title for name, career in look().rules.careers.services.items()}
    topics = {"week": "The week", "skills": "Skill throws", **careers}
    if topic not in topics:
        abort(404)
    figures = _figures(to_json(look().settings), topic)
    return render_template("odds.html", topics=topics, topic=topic, figures=figures, series=SERIES)


@lru_cache(maxsize=32)
def _figures(settings_json: str, topic: str) -> list[Figure]:
    settings = from_json(Settings, settings_json)
    book = rulebook(settings)
    if topic == "week":
        return week_figures(book, week_odds(book))
    if topic == "skills":
        return [skills_figure(book)]
    return career_figures(book.careers.services[topic].title, career_odds(settings, topic, CHARACTERS))
