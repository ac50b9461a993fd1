"""What the pages are built from. Only this package and the pages import streamlit."""
