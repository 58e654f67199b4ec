"""Widgets and colours that several views share."""
