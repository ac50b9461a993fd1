"""One browser tab: its link, its workspace, and the page being drawn."""
