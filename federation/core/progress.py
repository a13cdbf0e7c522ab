from collections.abc import Callable

# Takes a percentage.
Progress = Callable[[int], None]


def no_progress(_percent: int) -> None:
    pass


def share(progress: Progress, start: int, length: int, whole: int) -> Progress:
    """It is for the step that takes `length` of the `whole` parts, from `start` on."""
    return lambda percent: progress((start * 100 + length * percent) // whole)
