"""Charts for researcher pages and reports: plain data here, drawn by Plotly in the browser."""
