"""The best F1 of any threshold on the TF-IDF cosine of whole records: tfidf_linkage.py SET_FOLDER"""

import csv
import json
import sys
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer


def rows(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))[1:]


def main() -> None:
    folder = Path(sys.argv[1])
    files = [rows(path) for path in (folder / "a.csv", folder / "b.csv") if path.exists()]
    texts = [" ".join(row[1:]) for file in files for row in file]
    vectors = TfidfVectorizer(
        analyzer="char_wb", ngram_range=(3, 3), sublinear_tf=True
    ).fit_transform(texts)
    cosines = (vectors[: len(files[0])] @ vectors[-len(files[-1]) :].T).toarray()
    left, right = ({row[0]: at for at, row in enumerate(file)} for file in (files[0], files[-1]))
    gold = np.zeros(cosines.shape, dtype=bool)
    for first, second in rows(folder / "gold.csv"):
        gold[left[first], right[second]] = True
    if len(files) == 1:
        cosines, gold = np.triu(cosines, 1), np.triu(gold | gold.T, 1)
    close = cosines > 0.1
    found = np.cumsum(gold[close][np.argsort(-cosines[close])])
    print(json.dumps({"f1": (2 * found / (np.arange(1, len(found) + 1) + gold.sum())).max()}))


if __name__ == "__main__":
    main()
