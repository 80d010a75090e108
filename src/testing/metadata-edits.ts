/**
 * Edits to a metadata file that know its structure. Most keep a member's kind, and so get past the parser to the code
 * that trusts it: an id that names something else, a snapshot that is gone, a type that does not suit its transform.
 */
import fc from 'fast-check';
import { isJsonObject, type Json, stringifyJson } from '../formats/json.ts';
import { pick } from './fuzz.ts';

type Holder = Record<string, Json | undefined>;
type Member = [holder: Holder, key: string];

const MISTYPED = [undefined, null, true, 0, 0.5, 2n ** 70n, '', 'x', [], {}];
const NUMBERS = [0, 1, -1, 2, 3, 1000, 2 ** 31 - 1, 2 ** 31, 864e13 + 1, 2 ** 53 - 1, 1 - 2 ** 53];
const TEXTS = [
  '',
  ' ',
  '0',
  '-1',
  '0.5',
  '1e99',
  '9'.repeat(30),
  'true',
  'x',
  'a.b',
  'a"`\'b',
  '__proto__',
  '[]',
  '{}',
];
const TYPES = [
  ...'boolean int long float double date time timestamp timestamptz timestamp_ns string uuid binary'.split(' '),
  ...'fixed[0] fixed[3] decimal(0,0) decimal(9,2) decimal(2,9) decimal(99,99) variant unknown geometry'.split(' '),
  { type: 'struct', fields: [] },
  { type: 'struct', fields: [{ id: 1, name: 'x', required: true, type: 'int' }] },
  { type: 'list', 'element-id': 99, element: 'int' },
  { type: 'map', 'key-id': 2, key: 'string', 'value-id': 2, value: 'date' },
];
const TRANSFORMS = 'identity void year month day hour bucket[1] bucket[0] truncate[2] truncate[99999999999] zorder';
const DEFAULTS = [0, -1, 2 ** 53 - 1, 2n ** 70n, 1e300, '', 'NaN', '2025-01-01', '00', true, [], {}, { 1: 1 }];
const PROPERTIES = [
  'schema.name-mapping.default',
  'history.expire.max-snapshot-age-ms',
  'history.expire.min-snapshots-to-keep',
  'write.target-file-size-bytes',
  'write.metadata.previous-versions-max',
  'write.metadata.metrics.default',
  'write.data.path',
  'commit.manifest.target-size-bytes',
];

/** By a member's name, values that are right for it somewhere. */
const FITTING: Partial<Record<string, Json[]>> = {
  type: TYPES,
  element: TYPES,
  key: TYPES,
  value: TYPES,
  transform: TRANSFORMS.split(' '),
  operation: ['append', 'replace', 'overwrite', 'delete', 'other'],
  name: ['_pos', '_row_id', 'id', 'ID', ...TEXTS],
};

/** By a member's name, members that it may have and that few files give it. */
const OPTIONAL: Partial<Record<string, [key: string, values: Json[]][]>> = {
  'fields[]': [
    ['initial-default', DEFAULTS],
    ['write-default', DEFAULTS],
    ['source-ids', [[], [1, 2]]],
  ],
  'schemas[]': [['identifier-field-ids', [[1], [1, 1], [2, 3], [99]]]],
  'snapshots[]': [
    ['manifests', [[], ['']]],
    ['first-row-id', NUMBERS],
    ['added-rows', NUMBERS],
  ],
  properties: PROPERTIES.map((name) => [name, TEXTS]),
  summary: ['wap.id', 'source-snapshot-id', 'total-records', 'added-records'].map((name) => [name, TEXTS]),
  main: ['min-snapshots-to-keep', 'max-snapshot-age-ms', 'max-ref-age-ms'].map((name) => [name, NUMBERS]),
};

/** Each member at any depth, by its name, so that a rare name is as likely as a common one. */
function membersOf(json: Json | undefined, name = '', found = new Map<string, Member[]>()) {
  if (typeof json !== 'object' || !json) return found;
  for (const key of Object.keys(json)) {
    const own = Array.isArray(json) ? `${name}[]` : key;
    if (!found.has(own)) found.set(own, []);
    found.get(own)!.push([json as Holder, key]);
    // A summary has many members, and all are of one kind.
    if (own === 'summary')
      found.set(
        'summary.*',
        Object.keys((json as Holder)[key] ?? {}).map((inner) => [(json as Holder)[key] as Holder, inner]),
      );
    else membersOf((json as Holder)[key], own, found);
  }
  return found;
}

const MANNERS = ['fitting', 'fitting', 'fitting', 'borrowed', 'borrowed', 'mistyped'] as const;

/** Which name to edit, which of its members, in what manner, and with which value. */
export const metadataEdits = fc.array(fc.tuple(pick, pick, fc.noBias(fc.constantFrom(...MANNERS)), pick), {
  minLength: 1,
  maxLength: 3,
});

type MetadataEdits = typeof metadataEdits extends fc.Arbitrary<infer Edits> ? Edits : never;

const among = <T>(choices: readonly T[], choice: number): T => choices[choice % choices.length]!;

function fitting(name: string, value: Json | undefined, choice: number): Json | undefined {
  if (FITTING[name]) return among(FITTING[name], choice);
  if (typeof value === 'string') return among(TEXTS, choice);
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'number') return among([value + 1, value - 1, ...NUMBERS], choice);
  if (typeof value === 'bigint') return among([value + 1n, -value, -1, 0, undefined], choice);
  if (Array.isArray(value)) {
    const at = (choice >> 2) % Math.max(1, value.length);
    return among([value.toSpliced(at, 1), value.concat(value.slice(at, at + 1)), value.toReversed(), []], choice);
  }
  if (!isJsonObject(value) || !OPTIONAL[name]) return undefined;
  const [key, values] = among(OPTIONAL[name], choice);
  return { ...value, [key]: among(values, choice >> 3) };
}

/** Edits `json` in place, and says what it did. */
export function editMetadata(json: Json, edits: MetadataEdits): string {
  const groups = [...membersOf(json)].filter(([, members]) => members.length > 0);
  // The members that have optional ones count once more for each.
  const weighted = groups.flatMap((group) => [
    group,
    ...(OPTIONAL[group[0]] ?? FITTING[group[0]]?.slice(0, 3) ?? []).map(() => group),
  ]);
  const told = edits.map(([group, member, manner, choice]) => {
    const [name, members] = among(weighted, group);
    const [holder, key] = among(members, member);
    // One kind of id has several names: `parent-snapshot-id` and `snapshot-id`, or `source-id` and `id`.
    const kin = /(snapshot|schema|spec|order)-id$/.exec(name)?.[0] ?? (name === 'source-id' ? 'id' : name);
    const [donor, from] = among(groups.find(([other]) => other === kin)?.[1] ?? members, choice);
    const values = {
      fitting: fitting(name, holder[key], choice),
      borrowed: donor[from],
      mistyped: among(MISTYPED, choice),
    };
    holder[key] = structuredClone(values[manner]);
    return `${name}: ${stringifyJson([holder[key] ?? null]).slice(0, 200)}`;
  });
  return told.join('; ');
}
