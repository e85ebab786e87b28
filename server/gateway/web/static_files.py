"""Serves the web page's files from memory, so that no request ever names a path on the disk."""

import hashlib
import html
from pathlib import Path
from string import Template

from aiohttp import web
from msgspec import Struct

from server.wire import Listing

FOLDER = Path(__file__).parent / "page"
CONTENT_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
POLICY = (
    "default-src 'none'",
    *(f"{kind}-src 'self'" for kind in ("script", "style", "img", "connect")),
    *(f"{use} 'none'" for use in ("base-uri", "form-action", "frame-ancestors")),
    "require-trusted-types-for 'script'",
)
HEADERS = {
    "Content-Security-Policy": "; ".join(POLICY),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # A browser asks each time whether its copy is current, so an upgrade never mixes versions.
    "Cache-Control": "no-cache",
    "Server": "Losttrail",
}
EMBLEM_COLOURS = {"parchment": "#c98a2b", "steel": "#2aa3b0"}


def _fields_of(world: Listing) -> dict[str, str]:
    """Return what stands for each `$field` of the page and its icon, escaped as text."""
    name, theme = world.variables.get("NAME", "Losttrail"), world.theme or "parchment"
    fields = {
        "world": name,
        "theme": theme,
        "colour": EMBLEM_COLOURS[theme],
        "emblem": world.emblem or name.removeprefix("The ")[:1].upper(),
    }
    return {field: html.escape(text) for field, text in fields.items()}


def _url_path(file: Path) -> str:
    """Return where a file is served: `/` for index.html, and `/workshop` for workshop.html."""
    return "/" + file.relative_to(FOLDER).as_posix().removesuffix(".html").removesuffix("index")


class StaticFile(Struct, frozen=True):
    body: bytes
    content_type: str


class StaticFiles:
    """The page's files by URL path, read once at the start."""

    def __init__(self) -> None:
        self._by_path = {
            _url_path(path): StaticFile(path.read_bytes(), CONTENT_TYPES[path.suffix])
            for path in FOLDER.rglob("*")
            if path.suffix in CONTENT_TYPES
        }

    def answer(self, request: web.BaseRequest, world: Listing) -> web.Response:
        """Return the requested file, or status 304 if the browser's copy is current."""
        if request.path not in self._by_path:
            raise web.HTTPNotFound(text="There is nothing here. The game is at /")
        is_lantern = request.path == "/icon.svg" and world.emblem == "lantern"
        file = self._by_path["/lantern.svg" if is_lantern else request.path]
        body = file.body
        if request.path in ("/", "/workshop", "/icon.svg"):
            body = Template(body.decode()).substitute(_fields_of(world)).encode()
        version = hashlib.blake2b(body, digest_size=8).hexdigest()
        if any(tag.value == version for tag in request.if_none_match or ()):
            response = web.Response(status=304, headers=HEADERS)
        else:
            response = web.Response(
                body=body, content_type=file.content_type, charset="utf-8", headers=HEADERS
            )
        response.etag = version
        return response
