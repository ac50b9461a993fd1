"""Word Vector Lab: `streamlit run app.py`. This is the Home page; the others are in pages/."""

from w2v_app.shell import home, layout

with layout.page("home", heading=False):
    home.draw()
