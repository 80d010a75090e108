import type { ByteSource } from '../../base/bytes.ts';
import { itemsOf, ParquetFile } from '../../formats/parquet/file.ts';
import type { ColumnChunk, RowGroup } from '../../formats/parquet/footer.ts';
import type { ParquetNode } from '../../formats/parquet/schema.ts';
import { plainVector } from '../../formats/parquet/statistic.ts';
import { TAIL_BYTES } from '../../formats/tail.ts';
import { isFloating } from '../expr/order.ts';
import type { GroupMetrics } from '../scan/row-groups.ts';
import { isOrdered, type PrimitiveType } from '../spec/types.ts';
import { comparatorOf, type Value } from '../spec/values.ts';
import { naturalType, parquetColumn } from './parquet-column.ts';
import type { StoredField, StoredFile, StoredGroup } from './stored.ts';

interface ParquetField extends StoredField {
  /** The node that says whether it is null; none for a bare repeated field, which never is. */
  node: ParquetNode | undefined;
  /** The node that holds a list's or map's items. */
  repeated?: ParquetNode;
}

/** What the footer's record of one column chunk takes in memory. */
const CHUNK_RECORD_BYTES = 640;

const nodeOf = (leaf: StoredField): ParquetNode => (leaf as ParquetField).node!;

export async function openParquet(source: ByteSource): Promise<StoredFile> {
  const file = await ParquetFile.open(source);
  const { fields, leaves, rowCount, rowGroups } = file.footer;
  const groups = rowGroups.filter((group) => group.rowCount > 0).map((group) => storedGroup(file, group));
  const bytes = Math.min(file.size, TAIL_BYTES) + CHUNK_RECORD_BYTES * leaves.length * (rowGroups.length + 1);
  return { name: source.name, format: 'parquet', fields: fields.map(fieldOf), rowCount, bytes, groups };
}

function fieldOf(node: ParquetNode): ParquetField {
  if (node.repetition !== 'repeated') return itemOf(node);
  const element = { ...itemOf(node), id: undefined };
  return { name: node.name, id: node.id, kind: 'list', children: [element], node: undefined, repeated: node };
}

/** A node apart from its own repetition, by Parquet's rules for lists and maps, the older forms included. */
function itemOf(node: ParquetNode): ParquetField {
  const { name, id, children, annotation } = node;
  if (node.physical) return { name, id, kind: 'primitive', children: [], type: naturalType(node), node };
  const repeated = children.length === 1 && children[0]?.repetition === 'repeated' ? children[0] : undefined;
  if (repeated && annotation?.kind === 'MAP' && !repeated.physical)
    return { name, id, kind: 'map', children: repeated.children.map(fieldOf), node, repeated };
  if (repeated && annotation?.kind === 'LIST') {
    const only = repeated.children.length === 1 ? repeated.children[0] : undefined;
    const twoLevel = !only || only.repetition === 'repeated' || ['array', `${name}_tuple`].includes(repeated.name);
    return { name, id, kind: 'list', children: [twoLevel ? itemOf(repeated) : fieldOf(only)], node, repeated };
  }
  return { name, id, kind: 'struct', children: children.map(fieldOf), node };
}

function storedGroup(file: ParquetFile, group: RowGroup): StoredGroup {
  const chunkOf = (leaf: StoredField) => group.chunks[nodeOf(leaf).column]!;
  return {
    firstPos: group.firstPos,
    rowCount: group.rowCount,
    bytes: (leaves) => [...leaves].reduce((sum, leaf) => sum + chunkOf(leaf).length, 0),
    metrics: (leaf, type) => chunkMetrics(nodeOf(leaf), chunkOf(leaf), type),
    async *read(leaves, rows, batchBytes) {
      for await (const { length, vectors } of file.read(group, [...leaves].map(nodeOf), rows, batchBytes)) {
        const own = (node: ParquetNode) => itemsOf(node, vectors.get(node)!);
        yield {
          length,
          column: (leaf, type) => parquetColumn(nodeOf(leaf), own(nodeOf(leaf)), type),
          valid(field) {
            const { node } = field as ParquetField;
            return node && vectors.has(node) ? own(node).valid : undefined;
          },
          offsets: (field) => vectors.get((field as ParquetField).repeated!)!.offsets!,
        };
      }
    },
  };
}

export function chunkMetrics(leaf: ParquetNode, chunk: ColumnChunk, type: PrimitiveType): GroupMetrics {
  const isFloat = isFloating(type);
  const decode = (bytes: Uint8Array | undefined): Value => {
    const vector = bytes && isOrdered(type) ? plainVector(leaf, bytes) : undefined;
    const value = vector ? parquetColumn(leaf, vector, type).get(0) : null;
    // A bound cut in the middle of a character no longer sorts where its bytes did.
    return typeof value === 'string' && value.includes('\ufffd') ? null : value;
  };
  let [lower, upper] = [decode(chunk.min), decode(chunk.max)];
  const inverted = lower !== null && upper !== null && comparatorOf(type)(lower, upper) > 0 && lower !== upper;
  // A uuid stored as text may be in upper or lower case, so the text's bounds are not the uuids'.
  const reordered = type.kind === 'uuid' && leaf.physical === 'BYTE_ARRAY';
  if (inverted || reordered || Number.isNaN(lower) || Number.isNaN(upper)) [lower, upper] = [null, null];
  // Writers may not tell the two zeros apart.
  if (isFloat && lower === 0) lower = -0;
  if (isFloat && upper === 0) upper = 0;
  return { valueCount: chunk.valueCount, nullCount: chunk.nullCount ?? -1, nanCount: isFloat ? -1 : 0, lower, upper };
}
