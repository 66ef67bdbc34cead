"""The screens outside any campaign."""

from flask import Blueprint, render_template

blueprint = Blueprint("front", __name__)
LARGEST_UPLOAD = 256 * 2**20


@blueprint.get("/")
def home() -> str:
    return render_template("trouble.html", message="Open a campaign by its address.")
