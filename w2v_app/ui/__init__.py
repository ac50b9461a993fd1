"""What the pages are built from. Only this package and the pages import streamlit."""

# Plotly uses pandas if it is among the imported modules, even while another visitor's thread is
# only halfway through importing it. So it is imported whole before any page draws.
import pandas  # noqa: F401
