"""pyiceberg_tables.py CATALOG_URL prints the name and the recorded rows of each table."""

import json
import sys

from pyiceberg.catalog.rest import RestCatalog

catalog = RestCatalog("lake", uri=sys.argv[1], **{"py-io-impl": "pyiceberg.io.fsspec.FsspecFileIO"})
for namespace in catalog.list_namespaces():
    for name in catalog.list_tables(namespace):
        summary = catalog.load_table(name).current_snapshot().summary
        print(json.dumps({"name": ".".join(name), "rows": int(summary["total-records"])}))
