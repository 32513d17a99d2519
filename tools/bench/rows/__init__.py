"""One module a row. Its `measure(rig)` yields the row's figures."""
