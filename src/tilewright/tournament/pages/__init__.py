"""An event's public pages."""
