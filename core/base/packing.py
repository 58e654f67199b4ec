"""Arrays as bytes to store."""

import io
import zipfile
import zlib
from collections.abc import Mapping

import numpy as np

from namefold.core.base.arrays import Ints


def pack_ids(ids: Ints) -> bytes:
    """Small where the ids are mostly consecutive."""
    return zlib.compress(np.diff(ids, prepend=0).astype("<i8").tobytes(), 1)


def unpack_ids(data: bytes) -> Ints:
    return np.cumsum(np.frombuffer(zlib.decompress(data), "<i8"))


def pack_arrays(arrays: Mapping[str, np.ndarray]) -> bytes:
    """NumPy's npz format, compressed lightly because that is several times as fast."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as file:
                np.save(file, array, allow_pickle=False)
    return packed.getvalue()


def unpack_arrays(data: bytes) -> dict[str, np.ndarray]:
    with np.load(io.BytesIO(data), allow_pickle=False) as archive:
        return dict(archive)
