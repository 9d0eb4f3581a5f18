"""The dashboard, the viewer and the page to share."""
