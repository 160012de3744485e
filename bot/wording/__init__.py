"""Views, events and posts in words. Nothing here is handed a state."""
