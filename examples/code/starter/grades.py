import csv
import sys


def read_marks(path):
    marks = {}
    with open(path, newline="") as file:
        for row in csv.DictReader(file):
            marks.setdefault(row["student"], []).append(float(row["mark"]))
    return marks


def report(marks):
    raise NotImplementedError


report(read_marks(sys.argv[1]))
