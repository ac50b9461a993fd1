"""What every page has around its view: navigation, the guide, Show the code and the workspace.

A class can reach a cold server in one moment, each visitor on a thread. Threads that import
different parts of one package can meet it half imported, and plotly uses pandas even in that state.
So every page first imports from this package, which waits until these two are whole.
"""

import pandas  # noqa: F401

import w2v_core  # noqa: F401
