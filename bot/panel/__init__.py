"""The turn panel: a whole turn by taps, for any ruleset. It keeps no state but what its own ids carry."""
