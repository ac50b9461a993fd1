"""The guided path: its steps, and how each is checked against a run. No Streamlit here."""
