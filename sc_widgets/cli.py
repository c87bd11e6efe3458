"""The `sc-widgets` command."""

import json
import os
import threading
import warnings
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

import typer

from sc_widgets.analysis.settings import Order, PolicyName
from sc_widgets.core.errors import SkillChallengeError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: typer.echo(
                f"sc-widgets: {message}", err=True
            )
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
    share: Annotated[
        bool, typer.Option("--share", help="Let players join from the local network.")
    ] = False,
    host: Annotated[
        str, typer.Option(help="With --share, the one address to listen on.", metavar="IP")
    ] = "",
    address: Annotated[
        str, typer.Option(help="With --share, the proxy or tunnel for links.", metavar="URL")
    ] = "",
) -> None:
    """Open the GM's dashboard for skill challenges: on this computer only, unless shared."""
    if context.invoked_subcommand:
        if data:  # Given ahead of a command, it holds for that command and its kernels.
            from sc_widgets.table.store import DATA_VARIABLE

            os.environ[DATA_VARIABLE] = str(data.expanduser().resolve())
        return
    from sc_widgets.table import skip_iri_grammar

    skip_iri_grammar()
    from sc_widgets.table.address import EVERY_INTERFACE
    from sc_widgets.table.server import serve
    from sc_widgets.table.store import Store

    def announce(link: str) -> None:
        typer.echo(f"The GM's dashboard is at {link}")
        typer.echo(f"Games are saved in {store.path}. Press Ctrl+C to stop.")
        if share:
            typer.echo("The table is shared. Tap Players in the dashboard for the code to scan.")
        if browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    with _plain_errors():
        if (host or address) and not share:
            raise SkillChallengeError("--host and --address need --share.")
        store = Store(data)
        serve(store, port, announce, (host or EVERY_INTERFACE) if share else "", address)


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def lab(
    context: typer.Context,
    folder: Annotated[
        Path | None, typer.Option(help="Where your copy of the notebooks is kept.", metavar="DIR")
    ] = None,
) -> None:
    """Open JupyterLab on your own copy of the notebooks. Other options go to JupyterLab."""
    from sc_widgets.course.copies import refresh
    from sc_widgets.table import shipped, skip_iri_grammar
    from sc_widgets.table.store import data_folder

    given = context.find_root().params
    folder = (folder or data_folder() / "notebooks").expanduser().resolve()
    with _plain_errors():
        outdated = refresh(shipped("notebooks"), folder)
    typer.echo(f"Your notebooks are in {folder}. Press Ctrl+C to stop.")
    for name in outdated:
        typer.echo(f"Your changes to {name} are kept. Rename it to get the newer version too.")
    skip_iri_grammar()
    from jupyterlab.labapp import LabApp

    # A `python3` kernel installed for the user may be another environment's, without this package.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    os.chdir(folder)
    options = [f"--ServerApp.root_dir={folder}", *context.args]
    options += ["--no-browser"] * (not given["browser"])
    options += [f"--port={given['port']}"] * (given["port"] is not None)
    LabApp.launch_instance(options)  # type: ignore[no-untyped-call]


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


DataFolder = Annotated[Path | None, typer.Option(help="The folder of saved games.", metavar="DIR")]


@app.command()
def backup(file: Path, data: DataFolder = None) -> None:
    """Write every game, party and challenge to a new file."""
    import sc_widgets as sc

    with _plain_errors():
        sc.back_up(file, sc.Store(data))
        typer.echo(f"Wrote {file}.")


@app.command()
def restore(file: Path, data: DataFolder = None) -> None:
    """Add what a backup or a game file holds. Nothing is replaced."""
    import sc_widgets as sc

    with _plain_errors():
        typer.echo(sc.restore(file, sc.Store(data)).message)


@app.command()
def schema(kind: Annotated[Literal["challenge", "party"], typer.Argument()] = "challenge") -> None:
    """Print the JSON Schema of challenge or party files, for an editor."""
    from sc_widgets.files.json_schema import json_schema

    typer.echo(json_schema(kind))
