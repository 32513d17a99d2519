"""The only code that imports PyTorch. It runs a model and gives back a `Trace`."""
