"""Has PyIceberg fill a catalog. The arguments are its name, its properties as JSON, and the first id to write."""

import json
import sys

import pyarrow as pa
from pyiceberg.catalog import load_catalog

name, properties, first = sys.argv[1], json.loads(sys.argv[2]), int(sys.argv[3])
catalog = load_catalog(name, **properties)


def write(table, *commits):
    created = catalog.create_table(table, pa.schema([("id", pa.int64())]))
    for ids in commits:
        created.append(pa.table({"id": [first + i for i in ids]}))


for namespace in ["sales", "empty"]:
    catalog.create_namespace(namespace)

# After these, the folder named "orders" holds another table than the catalog's sales.orders.
write("sales.orders", [100])
catalog.rename_table("sales.orders", "sales.old_orders")
write("sales.draft", [0, 1], [2])
catalog.rename_table("sales.draft", "sales.orders")

if properties.get("type") != "glue":
    catalog.create_namespace(("人事", "east"))
    write(("人事", "east", "o'neil"), [7])
