"""What every game shares: hexes, boards, orders, events, views, dice and scenario files."""
