"""The `sc-widgets` command."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from sc_widgets.core.errors import SkillChallengeError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except SkillChallengeError as error:
        typer.echo(f"sc-widgets: {error}", err=True)
        raise typer.Exit(1) from None


@app.callback(invoke_without_command=True)
def dashboard(
    context: typer.Context,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default, the last one used.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the dashboard in a browser.")] = True,
    data: Annotated[
        Path | None, typer.Option(help="The folder for saved games.", metavar="DIR")
    ] = None,
) -> None:
    """Open the GM's dashboard for skill challenges, on this computer only."""
    if context.invoked_subcommand:
        return
    from sc_widgets.table import skip_iri_grammar

    skip_iri_grammar()
    from sc_widgets.table.server import serve
    from sc_widgets.table.store import Store

    def announce(link: str) -> None:
        typer.echo(f"The GM's dashboard is at {link}")
        typer.echo(f"Games are saved in {store.path}. Press Ctrl+C to stop.")

    with _plain_errors():
        store = Store(data)
        serve(store, port, browser, announce)
