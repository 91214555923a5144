"""The Streamlit pages, the live socket and the stage."""
