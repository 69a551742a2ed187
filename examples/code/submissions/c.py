import csv
import sys


def read_marks(path):
    marks = {}
    with open(path, newline="") as file:
        for row in csv.DictReader(file):
            marks.setdefault(row["student"], []).append(float(row["mark"]))
    return marks


def report(marks):
    lines = []
    while marks:
        student, own = marks.popitem()
        own.sort()
        while len(own) > 2:
            own = own[1:-1]
        lines.append(f"{student} {sum(own) / len(own)}")
    print(*sorted(lines), sep="\n")


report(read_marks(sys.argv[1]))
