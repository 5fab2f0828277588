from ..result import Block

def joined(
    block: Block,
    ids: list[bytes],
    first: int | None,
    middles: list[bytes],
    between: bytes,
    checksums: list[bytes],
    ends: list[bytes],
) -> bytes: ...
