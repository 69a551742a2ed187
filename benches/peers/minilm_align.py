"""Mine sentence pairs with a multilingual encoder: SOURCE TARGET OUTPUT.

Pairs are mutual best matches by the ratio margin. OUTPUT gets their line numbers, from 1.
"""

import sys
from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
NEIGHBORS = 4
MIN_MARGIN = 1.06


def main() -> None:
    *texts, output = map(Path, sys.argv[1:])
    model = SentenceTransformer(MODEL, device="cpu")
    source, target = (
        np.asarray(model.encode(text.read_text("utf-8").splitlines(), normalize_embeddings=True))
        for text in texts
    )
    cosines = source @ target.T
    rows = np.sort(cosines, axis=1)[:, -NEIGHBORS:].mean(axis=1)
    columns = np.sort(cosines, axis=0)[-NEIGHBORS:].mean(axis=0)
    margins = 2 * cosines / np.add.outer(rows, columns)
    best_rows = margins.argmax(axis=0)
    output.write_text(
        "".join(
            f"{row + 1}\t{column + 1}\n"
            for row, column in enumerate(margins.argmax(axis=1))
            if best_rows[column] == row and margins[row, column] >= MIN_MARGIN
        )
    )


if __name__ == "__main__":
    main()
