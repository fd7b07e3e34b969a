"""Scripted flows that workers have registered."""
