"""The list of commands, and the one place where a mistake becomes a message."""

from collections.abc import Sequence

import click

from w2v_app.cli import output
from w2v_app.cli.app import app
from w2v_app.cli.associate import associate, grow
from w2v_app.cli.compare import compare
from w2v_app.cli.evaluate import evaluate
from w2v_app.cli.text_commands import stability, train, vocab
from w2v_app.cli.vector_commands import analogy, convert, download, info, neighbors
from w2v_app.recipes import unescaped
from w2v_core import InputError
from w2v_core.methods import version

ON_TEXT = (vocab, train, stability)
ON_VECTORS = (info, neighbors, analogy, evaluate, convert)


class _Program(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, unescaped(args))


@click.group(
    cls=_Program,
    commands=[*ON_TEXT, *ON_VECTORS, compare, associate, grow, download, app],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(version())
def w2v() -> None:
    """Train word vectors on your own text, and question any file of them.

    \b
      w2v app
      w2v train sotu -o sotu.w2v
      w2v neighbors sotu.w2v army
    """


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status. Ctrl-C comes out as KeyboardInterrupt."""
    try:
        return w2v.main(arguments, prog_name="w2v", standalone_mode=False) or 0
    except click.Abort:
        raise KeyboardInterrupt from None
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "w2v"
        output.note(f"Error: {error.format_message()} See: {command} --help")
        return error.exit_code
    except InputError as error:
        message = str(error)
    except MemoryError:
        message = "Out of memory. Use fewer words (--min-count, --first) or a smaller --dim."
    except OSError as error:
        message = (
            f"{error.filename or 'Reading or writing failed'}: {error.strerror or error}. "
            "Check the path, its permissions and the free space on the disk."
        )
    output.note(f"Error: {message}")
    return 1
