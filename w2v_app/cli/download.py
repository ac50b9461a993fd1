"""`w2v download`."""

import click

from w2v_app.cli import bars, output
from w2v_app.cli.command import Command
from w2v_app.sources import downloads, hub
from w2v_core.errors import byte_size


@click.command(cls=Command)
@click.argument("name", required=False)
def download(name: str | None) -> None:
    """List published vectors, or fetch one set.

    NAME is from the list, or hf:owner/model for a language model's token table. Afterwards it works
    as VECTORS and appears in the app. The variable W2V_CACHE moves the cache.
    """
    if name is None:
        _list()
        return
    with bars.progress(f"Downloading {name}") as report:
        if name.startswith(hub.PREFIX):
            hub.download_table(name)
            path = hub.table_path(name)
        else:
            path = downloads.download(
                name, lambda done, size: report(done / size, f"of {byte_size(size)}")
            )
    output.lines(str(path))
    output.note(f"Ready. Try: w2v neighbors {name} king")


def _list() -> None:
    rows = [("Name", "Words", "Dimensions", "Download", "")]
    for name, entry in downloads.PRETRAINED.items():
        state = "downloaded" if downloads.is_cached(name) else ""
        rows.append((name, f"{entry.words:,}", str(entry.dim), byte_size(entry.size), state))
    rows += [(name, "", "", "", "downloaded") for name in hub.cached_tables()]
    output.table(rows, "<>>><")
    output.note(f"Fetch one with: w2v download NAME. The cache is {downloads.cache_folder()}")
