"""The reference for .trk and .tck files.

write FOLDER    files in every voxel order, both versions and both byte orders
read FILE...    each file's fibres in world coordinates, as one line of JSON
"""

import itertools
import json
import sys
from pathlib import Path

import numpy as np
from nibabel.streamlines import load, save
from nibabel.streamlines.tractogram import Tractogram
from nibabel.streamlines.trk import header_2_dtype


def write(folder: Path) -> None:
    rng = np.random.default_rng(1)
    lines = [rng.uniform(-60, 60, (points, 3)) for points in (5, 1, 9)]
    save(Tractogram(lines, affine_to_rasmm=np.eye(4)), str(folder / "plain.tck"))
    tractogram = Tractogram(
        lines,
        data_per_point={"fa": [rng.random((len(line), 2)) for line in lines]},
        data_per_streamline={"weight": rng.random((len(lines), 1))},
        affine_to_rasmm=np.eye(4),
    )
    for axes in itertools.permutations(("LR", "PA", "IS")):
        for order in map("".join, itertools.product(*axes)):
            sizes = rng.uniform(0.5, 3, 3)
            affine = np.eye(4)
            affine[:3, :3] = np.linalg.qr(rng.normal(size=(3, 3)))[0] * sizes
            affine[:3, 3] = rng.uniform(-90, 90, 3)
            header = {
                "voxel_order": order,
                "voxel_sizes": sizes,
                "dimensions": rng.integers(40, 200, 3),
                "voxel_to_rasmm": affine,
            }
            path = folder / f"{order}.trk"
            save(tractogram, str(path), header=header)
            write_variants(path)


def write_variants(path: Path) -> None:
    data = path.read_bytes()
    header = np.frombuffer(data[:1000], dtype=header_2_dtype).copy()
    words = np.frombuffer(data[1000:], dtype=np.uint32)
    path.with_stem(f"{path.stem}-big").write_bytes(
        header.byteswap().tobytes() + words.byteswap().tobytes()
    )
    header["version"] = 1
    path.with_stem(f"{path.stem}-v1").write_bytes(header.tobytes() + words.tobytes())


if __name__ == "__main__":
    if sys.argv[1] == "write":
        write(Path(sys.argv[2]))
    else:
        for name in sys.argv[2:]:
            print(json.dumps([line.tolist() for line in load(name).streamlines]))
