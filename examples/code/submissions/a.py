import csv
import sys


def read_marks(path):
    marks = {}
    with open(path, newline="") as file:
        for row in csv.DictReader(file):
            marks.setdefault(row["student"], []).append(float(row["mark"]))
    return marks


def median(values):
    ordered = sorted(values)
    middle = len(ordered) // 2
    if len(ordered) % 2 == 1:
        return ordered[middle]
    return (ordered[middle - 1] + ordered[middle]) / 2


def report(marks):
    for student in sorted(marks):
        score = median(marks[student])
        print(student, score, "pass" if score >= 50 else "fail")


report(read_marks(sys.argv[1]))
