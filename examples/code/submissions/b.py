import csv
import sys


def read_marks(path):
    marks = {}
    with open(path, newline="") as file:
        for row in csv.DictReader(file):
            marks.setdefault(row["student"], []).append(float(row["mark"]))
    return marks


def report(table):
    """Prints one line for each name."""
    for name in sorted(table):
        result = centre(table[name])
        print(name, result, "passed" if result >= 50 else "failed")


def centre(xs):
    # Sort first, then take the middle.
    ys = sorted(xs)
    half = len(ys) // 2
    if len(ys) % 2 == 1:
        return ys[half]  # an odd count
    return (ys[half - 1] + ys[half]) / 2


report(read_marks(sys.argv[1]))
