"""An endpoint of somebody's REST API, as a tool."""
