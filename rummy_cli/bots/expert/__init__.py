"""The Expert level: networks learned by self-play, and a search over the draw."""
