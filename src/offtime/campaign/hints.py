"""Hints for a new player. Each stands beside one question, until that is first answered."""

from dataclasses import replace

from offtime.engine.questions import Question
from offtime.model.settings import Settings
from offtime.rulebook.book import rulebook


def with_hints(settings: Settings) -> Settings:
    written = rulebook(settings).data("text.hint")
    return replace(settings, hints=[f"{file}.{key}" for file, keys in written.items() for key in keys])


def hint_for(settings: Settings, question: Question) -> str:
    if question.id not in settings.hints:
        return ""
    return next(iter(rulebook(settings).text(f"hint.{question.id}")), "")


def past_the_hint(settings: Settings, question: Question) -> Settings:
    return replace(settings, hints=[id for id in settings.hints if id != question.id])
