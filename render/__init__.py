"""Pictures of a game: a View goes in, an image comes out."""
