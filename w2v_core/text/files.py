"""Files, folders and archives, as streams of bytes."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Upload:
    """A file that arrived as bytes."""

    name: str
    data: bytes = field(repr=False)
