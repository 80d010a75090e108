"""lake_sift.py BEFORE AFTER compares two sets of Parquet files, and prints each changed cell."""

import sys

from lakesift import ParquetSource, diff

with diff(*map(ParquetSource, sys.argv[1:]), key=["id"]) as result:
    for cell in result.changed_cells:
        print(cell)
