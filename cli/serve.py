"""`solve serve`: a card table in the browser, and the solver over HTTP."""

import webbrowser
from threading import Thread

import click

from solver import DealError


@click.command("serve")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8052, metavar="N", help="Default: 8052. 0 picks a free one."
)
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="Listen here. Default: only this machine.")
@click.option("--browser/--no-browser", default=True, help="Whether to open the page. Default: open it.")
@click.option(
    "--allow-origin",
    multiple=True,
    metavar="ORIGIN",
    help="Let the pages of this site, such as https://example.com, call the /api routes. It may be repeated.",
)
def command(port: int, host: str, browser: bool, allow_origin: tuple[str, ...]) -> None:
    """Open a card table in the browser.

    Enter your game by tapping its cards, follow the advice, and see where a game was lost. Other programs can use the
    same server: its routes are described at /openapi.json.
    """
    try:
        from solver.server import serve  # only this command needs the extra
    except ModuleNotFoundError as error:
        raise DealError("solve serve needs the web extra's libraries: pip install fastapi uvicorn") from error

    def announce(address: str) -> None:
        click.echo(f"The table is at {address}  Ctrl-C stops the server.")
        if browser:  # on a thread, as a text browser doesn't return until it is closed
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    try:
        serve(host, port, announce, allow_origins=allow_origin)
    except (OSError, UnicodeError) as error:
        raise DealError(f"can't listen at {host}, port {port}: {error}. Try another --port or --host") from None
