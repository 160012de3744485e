"""The referee: rules, dice, stored games. It knows nothing of Discord or of pictures."""
