"""The `sc-widgets` command."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from sc_widgets.analysis.settings import Order, PolicyName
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


@app.command()
def odds(
    challenge: Annotated[str, typer.Argument(help="A YAML file or a library id.")],
    party: Annotated[
        str | None, typer.Option(help="By default, a library party that suits it.", metavar="FILE")
    ] = None,
    policy: Annotated[PolicyName, typer.Option(help="How the party plays.")] = "teamwork",
    order: Annotated[Order, typer.Option(help="Roll initiative, or keep it listed.")] = "rolled",
    seed: Annotated[int, typer.Option(help="For a simulation.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print every figure as JSON.")] = False,
) -> None:
    """Print the odds of a challenge."""
    import sc_widgets as sc

    with _plain_errors():
        result = sc.odds(challenge, party, policy=policy, order=order, seed=seed)
        typer.echo(json.dumps(result.to_data(), indent=2) if as_json else str(result))
