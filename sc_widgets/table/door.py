"""The pages that need no kernel: choosing a seat, and being turned away."""

from collections.abc import Callable
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from tornado.web import Finish, RequestHandler

from sc_widgets.core.errors import SkillChallengeError, StorageError
from sc_widgets.table.kernels import Kernels
from sc_widgets.table.seats import Link, Seats, key_in, new_key

_TEMPLATES = Environment(
    loader=PackageLoader("sc_widgets.table"), autoescape=True, undefined=StrictUndefined
)
_DEVICE = "sc_device"
_NO_LINK = "Ask the GM for the table's code. The GM's own link is printed by sc-widgets."
_FULL = "Too many pages are open. Close one that nobody is using. This page keeps trying."


def _page(request: RequestHandler, status: int, title: str, text: str, **more: Any) -> Finish:
    request.set_status(status)
    request.set_header("Cache-Control", "no-store")
    blank = {"choices": (), "again": 0}
    return Finish(_TEMPLATES.get_template("door.html").render(blank | more, title=title, text=text))


def _link(request: RequestHandler, seats: Seats, *roles: str) -> Link:
    try:
        link = seats.find(key_in(request.request.query))
    except SkillChallengeError:
        raise _page(
            request, 503, "One moment", "The saved games cannot be read.", again=5
        ) from None
    if link is None or link.role not in roles:
        raise _page(request, 403, "This link does not work", _NO_LINK)
    return link


def gate(seats: Seats) -> Callable[..., None]:
    """Voilà calls what this returns before it starts a kernel."""

    def check(request: RequestHandler, notebook: object, cwd: object) -> None:
        kernels: Kernels = request.settings["kernel_manager"]
        if not kernels.admit(_link(request, seats, "gm", "seat", "watch", "learn")):
            raise _page(request, 503, "The table is full", _FULL, again=5)
        # Reading it sets the cookie without which a closing tab cannot stop its kernel.
        _ = request.xsrf_token

    return check


class Join(RequestHandler):
    """The table's link leads here, and gives nothing but a seat's own link."""

    def initialize(self, seats: Seats) -> None:
        self._seats = seats

    def check_xsrf_cookie(self) -> None:
        """Another site cannot post here, as it lacks the key."""

    def _choose(self, status: int, text: str) -> Finish:
        device = self.get_cookie(_DEVICE) or new_key()
        self.set_cookie(_DEVICE, device, expires_days=365, httponly=True, samesite="Lax")
        holders = {name: link.device for name, link in self._seats.taken.items()}
        choices = [
            (
                name,
                "free" if name not in holders else "yours" if holders[name] == device else "taken",
            )
            for name in self._seats.characters
        ]
        if not choices:
            return _page(self, 200, "Nearly ready", "The GM is setting up the party.", again=3)
        return _page(self, status, "Who are you playing?", text, choices=choices)

    def get(self) -> None:
        _link(self, self._seats, "table")
        raise self._choose(200, "")

    def post(self) -> None:
        link, name = _link(self, self._seats, "table"), self.get_body_argument("character", "")
        try:
            key = self._seats.claim(link.key, name, self.get_cookie(_DEVICE) or "")
        except StorageError as error:
            raise self._choose(503, f"The GM's computer cannot save: {error.cause}.") from None
        except SkillChallengeError as error:
            raise self._choose(409, str(error)) from None
        self.redirect(f"./?key={key}", status=303)
