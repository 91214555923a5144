"""The mathematics: kernels, the solver, its certificate and the geometry around it."""
