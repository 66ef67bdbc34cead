"""The browser app. A screen or a panel is added by adding files; nothing lists them.

**A page** is a module in `pages/` with a `blueprint`, which is mounted under `/c/<campaign>`. Views take
no campaign argument, and `url_for` fills it in. Take a form's action from `url_for` too, so that it names
the campaign that it was made for. `NAV` puts the page in the campaign's menu.

    blueprint = Blueprint("cast", __name__)
    NAV = Nav("Cast", "cast.everyone", order=30)

    @blueprint.get("/cast")
    def everyone() -> str:
        return render_template("cast.html", people=look().all(Person))

**A panel** of the play screen is a `PANEL` in a module of `panels/` or `pages/`. Its function is given a
Table and returns the template's variables, or None to stay hidden. The template is wrapped in a section.

    PANEL = Panel("Threads", "panels/threads.html", due_here, place="left", order=30)

**Entity pages** have fixed routes: `/person/<id>`, `/world/<id>`, `/character/<id>`, `/thread/<id>`,
`/place/<id>`, `/faction/<id>` and `/ship`. Mentions link to those that exist;
`entity_url(it.key)` is empty if there is none.

**`hooks`** has `Nav`, `Panel`, `campaign()` (the open Campaign) and `look()` (a Table for reading). Raise
`Refused` anywhere: after a POST its message is shown on the page that sent it. `flask.flash` gives news.

**Templates** extend `base.html` and fill `title` and `content` (and `width`, with `wide`, for a map or a
broad table). All have `campaign()` and `look()`; the filters `cr`, `date`, `signed`, `capital` and
`markdown`; and the macros of `macros.html` as `ui`: `die`, `dice`, `roll`, `lines`, `link`, `term`,
`aside_button` and `empty`. `campaign().journal.search(about=it.key)` finds the lines for `ui.lines`.
`{% call remembered("part", this, that) %}` redraws a part only when those values have changed.
A line that holds only `{% tags %}` leaves no space behind; any other line ends in one.

**Styles and scripts** in `static/pages/` are loaded on every screen, so prefix their selectors.
`static/base.css` has the variables and shared classes. The Content-Security-Policy forbids inline scripts,
`<style>` and `style=`: use classes, SVG attributes, `<meter>` or `<progress>`. A POST form is sent without
a reload and the page is patched in place, so listen on `document`; `offtime:updated` fires there afterwards.
A form with `data-reload` is left alone, and one with `data-on-change` is sent as soon as a choice is made.
Any other POST form keeps drafts of its fields by itself; `static/drafts.js` says how it names them.
"""
