"""Looking after campaign files: bringing in, renaming, copying, deleting and restoring."""

from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from offtime.campaign import backups as rolling
from offtime.campaign.audit import first_flaw
from offtime.campaign.campaign import LONGEST_NAME, Campaign
from offtime.campaign.create import save_copy
from offtime.campaign.importing import LARGEST_EXPORT, import_campaign
from offtime.campaign.writing import staged
from offtime.model.errors import Refused
from offtime.model.text import one_line
from offtime.web.addressing import checked_file, id_at
from offtime.web.hooks import library
from offtime.web.library import Library

blueprint = Blueprint("keeping", __name__, url_prefix="/campaigns")
LARGEST_UPLOAD = 2 * LARGEST_EXPORT


@blueprint.post("/bring-in")
def bring_in() -> Response:
    """A campaign file or a JSON export, told apart by content. It is checked before it joins the list."""
    request.max_content_length = LARGEST_UPLOAD
    file = request.files.get("file")
    if not file or not file.filename:
        raise Refused("Choose a campaign file or a JSON export first.")
    file_name = one_line(PureWindowsPath(file.filename).name)[:LONGEST_NAME]
    with TemporaryDirectory() as folder:
        trial = Library(Path(folder)).free_path(PureWindowsPath(file_name).stem)
        is_campaign = file.read(len(b"SQLite")) == b"SQLite"
        file.seek(0)
        if is_campaign:
            with staged(trial) as part:
                file.save(part)
        else:
            import_campaign(file.read(LARGEST_EXPORT + 1), file_name, trial)
        with Campaign.open(trial) as campaign:
            if flaw := first_flaw(campaign.db):
                raise Refused(f"{file_name} is damaged, so it was not brought in. {flaw}")
            path = _save_copy(campaign, campaign.name)
    return redirect(url_for("play.screen", campaign=path.stem), 303)


@blueprint.post("/<slug>/rename")
def rename(slug: str) -> Response:
    with Campaign.open(checked_file(library().path(slug))) as campaign:
        campaign.rename(request.form["name"])
    return _to_the_list()


@blueprint.post("/<slug>/copy")
def copy(slug: str) -> Response:
    with Campaign.open(checked_file(library().path(slug))) as campaign:
        name = f"{campaign.name[: LONGEST_NAME - 7]} (copy)"
        _save_copy(campaign, name)
    return _to_the_list()


@blueprint.post("/<slug>/delete")
def delete(slug: str) -> Response:
    if library().is_outside(slug):
        raise Refused("That file is not in Offtime’s own folder, so it is left for you to delete.")
    library().let_go()
    library().deleted.take(checked_file(library().path(slug)))
    flash("Deleted. You can bring it back from the foot of this list.")
    return _to_the_list()


@blueprint.post("/<slug>/bring-back")
def bring_back(slug: str) -> Response:
    library().take(checked_file(library().deleted.path(slug)))
    return _to_the_list()


@blueprint.post("/<slug>/erase")
def erase(slug: str) -> Response:
    library().deleted.erase(checked_file(library().deleted.path(slug)))
    return _to_the_list()


@blueprint.get("/<slug>/backups")
def backups(slug: str) -> str:
    """Works without opening the campaign, which may be damaged."""
    path = library().path(slug)
    return render_template(
        "backups.html", slug=slug, id=id_at(path), kept=rolling.KEPT, path=path, backups=rolling.backups(path)
    )


@blueprint.post("/<slug>/back-up")
def back_up(slug: str) -> Response:
    rolling.back_up(checked_file(library().path(slug)))
    flash("Backed up.")
    return redirect(url_for("keeping.backups", slug=slug), 303)


@blueprint.post("/<slug>/backups")
def restore(slug: str) -> Response:
    rolling.restore(checked_file(library().path(slug)), request.form["backup"])
    flash("Restored. The campaign as it stood has been kept among its backups.")
    return redirect(url_for("play.screen", campaign=slug), 303)


def _save_copy(campaign: Campaign, name: str) -> Path:
    path = library().free_path(name)
    save_copy(campaign, path, name)
    return path


def _to_the_list() -> Response:
    return redirect(url_for("front.campaigns"), 303)
