from .rows import Rows

def joined(
    rows: Rows,
    ids: list[bytes],
    first: int | None,
    middles: list[bytes],
    between: bytes,
    checksums: list[bytes],
    ends: list[bytes],
) -> bytes: ...
