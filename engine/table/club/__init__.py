"""What a server's players share beyond one game: events, ratings, the club channel, team threads and predictions."""
