"""Helpers for every app. They import none."""
