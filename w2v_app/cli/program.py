"""The list of commands, and the one place where a mistake becomes a message."""

from collections.abc import Sequence

import click

from w2v_app.cli import (
    app,
    compare,
    convert,
    download,
    evaluate,
    info,
    output,
    query,
    stability,
    train,
    vocab,
)
from w2v_app.recipes import unescaped
from w2v_core.errors import InputError


class _Program(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, unescaped(args))


@click.group(
    cls=_Program, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="word-vector-lab")
def w2v() -> None:
    """Train word vectors on your own text, and question any file of them.

    \b
      w2v app
      w2v train sotu -o sotu.w2v
      w2v neighbors sotu.w2v army
    """


w2v.add_command(app.app)
w2v.add_command(vocab.vocab)
w2v.add_command(train.train)
w2v.add_command(info.info)
w2v.add_command(query.neighbors)
w2v.add_command(query.analogy)
w2v.add_command(evaluate.evaluate)
w2v.add_command(stability.stability)
w2v.add_command(compare.compare)
w2v.add_command(convert.convert)
w2v.add_command(download.download)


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
        output.error(f"{error.format_message()} See: {command} --help")
        return error.exit_code
    except InputError as error:
        output.error(str(error))
    except MemoryError:
        output.error("Out of memory. Use fewer words (--min-count, --first) or a smaller --dim.")
    except OSError as error:
        output.error(
            f"{error.filename or 'Reading or writing failed'}: {error.strerror or error}. "
            "Check the path, its permissions and the free space on the disk."
        )
    return 1
