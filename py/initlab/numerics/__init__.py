"""Arrays and numbers: random streams, the inner loops, summaries, quadrature and optimisers."""
