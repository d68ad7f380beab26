"""The `perceptron` command. Each subcommand imports what it needs, so that all start quickly."""

import gc
import sys
from datetime import UTC, datetime
from types import ModuleType
from typing import TYPE_CHECKING

import click
from pydantic import ValidationError
from sqlalchemy.exc import DBAPIError

from service import logs
from service.common import ServiceError, UnavailableError
from service.settings import Settings

if TYPE_CHECKING:
    from service.store.database import Database

_DATE_TIME = click.DateTime(["%Y-%m-%d", "%Y-%m-%dT%H:%M:%S", "%Y-%m-%dT%H:%M:%SZ"])
_SCOPES = ("predict", "read", "write", "grade")


def _validate_space(_: click.Context, __: click.Parameter, space: str) -> str:
    from service.store.refs import validate_name

    try:
        return validate_name(space)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


_space_option = click.option(
    "--space", default="default", show_default=True, callback=_validate_space
)


def _open_database(settings: Settings) -> Database:
    from service.jobs.queue import Queue
    from service.store.database import Database

    click.echo(f"The database is {settings.database_description}", err=True)
    database = Database(settings)
    Queue(database).migrate_database()
    return database


def _import_startup() -> ModuleType:
    gc.disable()  # Until the warm-up ends. Collecting during the imports only slows the start.
    from service.server import startup

    return startup


@click.group()
@click.version_option(package_name="perceptron-service")
@click.pass_context
def perceptron(context: click.Context) -> None:
    """Trains, stores and serves perceptrons. Settings are PERCEPTRON_* environment variables."""
    context.obj = Settings()
    logs.configure_logging(context.obj)


@perceptron.command()
@click.pass_obj
def serve(settings: Settings) -> None:
    """Run the API and its training workers."""
    if not _import_startup().run_server(settings):
        raise click.ClickException(f"The web server at {settings.bind} stopped. The log says why.")


@perceptron.command()
@click.pass_obj
def worker(settings: Settings) -> None:
    """Run training workers alone."""
    _import_startup().run_workers(settings)


@perceptron.command()
@click.pass_obj
def migrate(settings: Settings) -> None:
    """Migrate the database to this release. The other commands do so too."""
    _open_database(settings)
    click.echo("The database is up to date.")


@perceptron.command()
@_space_option
@click.option("--before", type=_DATE_TIME, required=True, help="A date or time, in UTC.")
@click.option("--dry-run", is_flag=True, help="Only count them.")
@click.pass_obj
def prune(settings: Settings, space: str, before: datetime, dry_run: bool) -> None:
    """Delete a space's old models, except named ones and runs in progress."""
    from service.jobs.queue import Queue
    from service.store import models

    database, count = _open_database(settings), 0
    queue = Queue(database)
    for ids in models.prune_models(
        database, space, before.replace(tzinfo=UTC).timestamp(), dry_run
    ):
        count += len(ids)
        if not dry_run:
            queue.delete_model_attempts(ids)
    click.echo(f"{'Would delete' if dry_run else 'Deleted'} {count:,} of the models in {space}.")


@perceptron.group()
def key() -> None:
    """Create, list and revoke API keys."""


@key.command("create")
@_space_option
@click.option("--scope", "scopes", type=click.Choice(_SCOPES), multiple=True, required=True)
@click.pass_obj
def create_key(settings: Settings, space: str, scopes: tuple[str, ...]) -> None:
    """Print a new key. It cannot be shown again, and from now on every request needs one."""
    from service.store import keys

    click.echo(keys.create_key(_open_database(settings), space, scopes))


@key.command("list")
@click.pass_obj
def list_keys(settings: Settings) -> None:
    """List each key's id, space, scopes and date."""
    from service.store import keys

    for row in keys.list_keys(_open_database(settings)):
        created = f"{datetime.fromtimestamp(row.created_at, UTC):%Y-%m-%d}"
        state = "revoked" if row.revoked_at else "active"
        click.echo("\t".join([row.id, row.space, ",".join(row.scopes), created, state]))


@key.command("revoke")
@click.argument("key_id", metavar="ID")
@click.pass_obj
def revoke_key(settings: Settings, key_id: str) -> None:
    """Revoke a key at once, by its id or by the key itself."""
    from service.store import keys

    keys.revoke_key(_open_database(settings), key_id)
    click.echo("Revoked.")


def main() -> None:
    try:
        perceptron()
    except ValidationError as error:
        messages = (f"PERCEPTRON_{str(e['loc'][0]).upper()}: {e['msg']}" for e in error.errors())
        sys.exit("Error: " + "; ".join(messages).replace("Value error, ", ""))
    except UnavailableError:
        sys.exit("Error: The database cannot be used. The warning above says why.")
    except (ServiceError, OSError) as error:
        sys.exit(f"Error: {error}")
    except DBAPIError as error:
        sys.exit(f"Error: The database cannot be used: {error.orig}")
