"""Keeping other sites out. The browser holds the key for them too, so the app answers only its own pages."""

from flask import abort, request
from werkzeug import Response

LOOPBACK = "127.0.0.1"
HOSTS = [LOOPBACK, "localhost"]
"""Any other Host is a site that has pointed its own name at this machine."""
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def check_origin() -> None:
    """Browsers name the sender of every POST. A request that names none is the player's own script."""
    if request.method in ("GET", "HEAD"):
        return
    ours = f"{request.scheme}://{request.host}"
    site = request.headers.get("Sec-Fetch-Site", "none")
    if request.headers.get("Origin", ours) != ours or site not in ("same-origin", "none"):
        abort(403)


def add_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    # Going back must not show a question that has been answered.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
