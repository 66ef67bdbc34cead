"""Taking a campaign away, to read or to keep."""

from io import BytesIO

from flask import Blueprint, abort, render_template, request, send_file
from werkzeug import Response

from offtime.campaign.export.file_names import safe_stem
from offtime.campaign.export.formats import FORMATS
from offtime.web.hooks import Nav, campaign
from offtime.web.library import SUFFIX

blueprint = Blueprint("export", __name__)
NAV = Nav("Export", "export.choose", order=70)


@blueprint.get("/export")
def choose() -> str:
    return render_template("export.html", formats=FORMATS)


@blueprint.get("/download")
def download() -> Response:
    """One of the exports or, with no format named, the campaign's own file."""
    it, name = campaign(), request.args.get("format")
    with it.reading():
        if not name:
            return _attachment(it.db.serialize(), "application/octet-stream", safe_stem(it.name) + SUFFIX)
        format = FORMATS.get(name) or abort(404)
        data = format.make(it, "no_dice" not in request.args)
        return _attachment(data, format.media_type, format.file_name(it))


def _attachment(data: bytes, media_type: str, name: str) -> Response:
    return send_file(BytesIO(data), media_type, as_attachment=True, download_name=name)
