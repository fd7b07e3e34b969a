"""Scripted flows on the site: their stored definitions, their workers, and the turns that run them."""
