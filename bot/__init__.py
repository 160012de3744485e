"""The doors to the referee: Discord and the command line."""
