"""`password`"""

import click


@click.command()
def password() -> None:
    """Choose a new researcher's password, and log every browser out."""
    from contextlib import closing

    from app.researcher.password import set_password
    from app.startup import open_database

    with closing(open_database()) as database:
        if database.settings.admin_password:
            raise click.ClickException(
                "CATEGORYLAB_ADMIN_PASSWORD sets the password at every start. "
                "Change it and restart the server, or unset it and run this again."
            )
        chosen = click.prompt("New password", hide_input=True, confirmation_prompt=True, err=True)
        set_password(database, chosen)
    click.echo("The password is changed.")
