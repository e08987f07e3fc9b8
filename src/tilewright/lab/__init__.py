"""Many games at once: self-play, matches and training."""
