"""`hearth play`"""

import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from hearth.cli.support.answers import BadInput, reporting
from hearth.playground.runtime import Unavailable
from hearth.playground.server import server_for
from hearth.playground.static_site import MARK, write_site


def play(
    export: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write the page as static files into a new or empty folder, and exit."),
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port to serve on, at 127.0.0.1. 0 takes any free port.")
    ] = 8321,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Print the address, and do not open a browser.")
    ] = False,
) -> None:
    """Edit and run programs in the browser, and click any block to see what it belongs to.

    The first run downloads the page's libraries with npm and pip, into $HEARTH_CACHE or ~/.cache/hearth. Ctrl-C stops
    the server.
    """
    if export:
        with reporting(as_json=False):
            if export.is_file() or (any(export.glob("*")) and not (export / MARK).is_file()):
                raise BadInput(f"{export} holds other files; give a new or empty folder")
            _write(export)
        print(f"Wrote {export}. Any web server can serve it as it is.")
        return
    with TemporaryDirectory(prefix="hearth-play-") as folder:
        with reporting(as_json=False):
            try:
                server = server_for(Path(folder), port)
            except OSError as error:
                raise BadInput(f"port {port} cannot be used ({error.strerror}); choose another with --port") from error
            _write(Path(folder))
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"The playground is at {address}", flush=True)
        if not no_browser:
            webbrowser.open(address)
        with server, suppress(KeyboardInterrupt):
            server.serve_forever()


def _write(folder: Path) -> None:
    try:
        write_site(folder)
    except Unavailable as error:
        raise BadInput(str(error)) from error
