"""The Home page."""

import streamlit as st


def draw() -> None:
    st.title("Word Vector Lab", anchor=False)
