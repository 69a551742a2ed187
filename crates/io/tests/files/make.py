"""Writes the workbook and the Parquet file that the tests read. Needs openpyxl and pandas."""

from datetime import date, datetime, time
from decimal import Decimal

import openpyxl
import pandas as pd

book = openpyxl.Workbook()
book.active.title = "Stock"
for row in [
    ["Stock, March"],
    [],
    ["item", "kg", "code", "since", "seen"],
    ["bolt", 1.234, "007", date(2024, 3, 1), datetime(2024, 3, 1, 8, 30)],
    ["nut", 0.1 + 0.2, "010", None, time(9, 15)],
    ["Total", 1.534],
]:
    book.active.append(row)
book.create_sheet("Old stock").append(["item"])
book.save("stock.xlsx")

pd.DataFrame(
    {
        "item": ["bolt", "Total"],
        "kg": [-1.25, None],
        "price": [Decimal("1.50"), Decimal("20.00")],
        "seen": pd.to_datetime(["2024-03-01 08:30", None]).as_unit("ns"),
        "sizes": [[{"mm": 4}], []],
    },
    index=["a", "b"],
).to_parquet("stock.parquet", compression="zstd", store_schema=False)
