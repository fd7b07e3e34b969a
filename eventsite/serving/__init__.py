"""The processes of `eventsite serve`."""
