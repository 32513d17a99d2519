"""Every limit, in one table. Settings past one are refused before anything is allocated."""

LIMITS = {
    "layers": 256,
    "width": 8192,
    "batch": 4096,
    "methods": 4,
    "weights": 2**27,  # in one run: 1 GiB
    "activations": 2**25,  # batch × the sum of all sizes
    "seeds": 1000,
    "steps": 20_000,
    "train_weights": 2**22,  # training also keeps gradients and the optimiser's state
    "train_work": 2**39,  # steps × batch × weights × methods
    "scale": 1_000_000,  # the largest gain, std, constant or learning rate
    "text": 4000,  # characters in one setting
    "code": 200_000,  # bytes of a student's code
    "notebook": 2**25,  # bytes of a notebook or a web page, with its pictures
    "course": 200_000,  # bytes of a course's file
    "ask_weights": 2**24,  # above this, the page shows the memory needed and waits for a click
}
