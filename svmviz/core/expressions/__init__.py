"""Typed mathematics. One grammar reads numbers, vectors, equations, feature maps and kernels.

The text may come in a stranger's link, so it becomes a tree, and is never run as Python.
"""
