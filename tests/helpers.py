"""Short ways to say what tests need often."""

from itertools import count

_ids = count()


def new_id():
    return f"t{next(_ids)}"


def finish(job):
    """Run a sliced job to its end."""
    try:
        while True:
            next(job)
    except StopIteration as done:
        return done.value
