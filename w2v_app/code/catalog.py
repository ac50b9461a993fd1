"""The listing and the snippet of a view that does not bring its own."""

from importlib import import_module

from w2v_app.code.listing import Listing
from w2v_app.code.screen import Screen
from w2v_app.code.script import Script


def code_for(page: str, view: str, screen: Screen) -> tuple[Listing, Script]:
    listing, write = import_module(f"w2v_app.code.snippets.{page}").VIEWS[view]
    write(script := Script(), screen)
    return listing(screen), script
