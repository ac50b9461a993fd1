"""In the making."""


def draw() -> None:
    pass
