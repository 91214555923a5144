"""From marks to pictures: Plotly figures and SVG. Nothing here knows of SVMs."""
