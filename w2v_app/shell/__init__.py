"""What every page has around its view. Start at `layout.page`.

    layout            navigation, the title and the sidebar's slots; it calls the others
    guide/            the guided path's card
    code_panel        Show the code
    sharing           Copy link
    workspace_panel   the visitor's files and runs, in the sidebar
    home              the Home page, which has no switcher

Every page gets all the stylesheets here. Their custom selectors are in internals/selectors.css.

A class can reach a cold server in one moment, each visitor on a thread. Threads that import
different parts of one package can meet it half imported, and plotly uses pandas even in that state.
So every page first imports from this package, which waits until these two are whole.
"""

import pandas  # noqa: F401

import w2v_core  # noqa: F401
