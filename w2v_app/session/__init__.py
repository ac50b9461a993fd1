"""The state of one browser tab, from the shortest-lived to the longest. It imports no widget.

frame     one run of a page's script: its slots, and what it has drawn so far
link      the address bar, which holds every setting (w2v_app/link_format.py has its format)
visitor   the browser's workspace, which outlasts a refresh
"""
