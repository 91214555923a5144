"""Many problems that are as hard as one example.

A student's problem must be the same on every host and in every release. So it rests on no
library's random numbers and on no iterative solver, and the constants and the order of the draws
in this package must stay as they are. `tests/homework/test_variants.py` pins them.
"""
