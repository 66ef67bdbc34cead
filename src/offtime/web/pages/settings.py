"""A campaign's settings: how it is told, whose dice, which rulings, and its house-rule packs."""

from dataclasses import replace
from io import BytesIO

from flask import Blueprint, abort, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from offtime.campaign.house_rules import with_former_pack, with_packs, without_pack
from offtime.campaign.older_packs import set_aside_in
from offtime.campaign.telling import telling_of, told
from offtime.engine.steps import THROW_KINDS
from offtime.model.errors import Refused
from offtime.rulebook.packs import MOST_BYTES
from offtime.web.hooks import Nav, campaign, look

blueprint = Blueprint("settings", __name__)
NAV = Nav("Settings", "settings.screen", order=90)


@blueprint.get("/settings")
def screen() -> str:
    set_aside = {name: set_aside_in(name, text) for name, text in look().settings.packs.items()}
    return render_template(
        "settings.html",
        table=look(),
        set_aside=set_aside,
        kinds=THROW_KINDS,
        telling=telling_of(look().settings),
    )


@blueprint.post("/settings")
def save() -> ResponseReturnValue:
    on = request.form.getlist("switch")
    switches = {id: id in on for id, it in look().rules.switches.items() if (id in on) != it.default}
    every, ticked = request.form.get("every"), request.form.getlist("own_dice")
    own_dice = [kind for kind in THROW_KINDS if (every == "mine" if every else kind in ticked)]
    campaign().configure(
        replace(told(campaign().settings, request.form), own_dice=own_dice, switches=switches)
    )
    return _back("Settings saved. They apply from the next throw.")


@blueprint.post("/settings/packs")
def add_pack() -> ResponseReturnValue:
    upload = request.files.get("pack")
    if not upload or not upload.filename:
        raise Refused("Choose a pack’s TOML file first.")
    files = [(upload.filename, upload.read(MOST_BYTES + 1))]
    campaign().change_packs(lambda settings: with_packs(settings, files))
    return _back("The pack has no faults, and is now stored in this campaign.")


@blueprint.post("/settings/packs/remove")
def remove_pack() -> ResponseReturnValue:
    campaign().change_packs(lambda settings: without_pack(settings, request.form["name"]))
    return _back("The pack was removed, and can be put back. What it brought about stays in the journal.")


@blueprint.post("/settings/packs/restore")
def restore_pack() -> ResponseReturnValue:
    campaign().change_packs(lambda settings: with_former_pack(settings, request.form["name"]))
    return _back("The pack was put back.")


@blueprint.get("/settings/packs/<int:number>")
def download_pack(number: int) -> ResponseReturnValue:
    name, text = dict(enumerate(campaign().settings.packs.items())).get(number) or abort(404)
    return send_file(BytesIO(text.encode()), "application/toml", as_attachment=True, download_name=name)


def _back(news: str) -> ResponseReturnValue:
    flash(news)
    return redirect(url_for("settings.screen"), 303)
