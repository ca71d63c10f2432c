"""Turns the results into the tables and the chart of docs/speed.md."""
