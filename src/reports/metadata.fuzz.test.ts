import fc from 'fast-check';
import { expect } from 'vitest';
import { Work } from '../base/work.ts';
import { CHECKS } from '../explorer/health/health.ts';
import { questions } from '../explorer/questions.ts';
import { parseJson, stringifyJson } from '../formats/json.ts';
import { parseTableMetadata, readMetadataJson } from '../iceberg/spec/metadata-json.ts';
import { parseViewMetadata } from '../iceberg/spec/view.ts';
import { command, diskWith } from '../testing/commands.ts';
import { answersOf } from '../testing/fixtures.ts';
import { fuzz, pick, unlessNamed } from '../testing/fuzz.ts';
import { editMetadata, metadataEdits } from '../testing/metadata-edits.ts';
import { filesOf } from '../testing/stand-ins/server.ts';

const NAMES = [
  'employees',
  'defaults',
  'partition-evolution',
  'equality-deletes',
  'v1',
  'statistics',
  'sort-orders',
  'nested',
  'deletion-vectors',
];
const tables = NAMES.map((name) => {
  const { table, metadata, queries } = answersOf(name);
  const [files, path] = [filesOf(table, '/t/'), `/t/metadata/${metadata}`];
  const predicates = [undefined, ...queries.map(({ where }) => where)];
  return { name, files, path, json: parseJson(Buffer.from(files.get(path)!).toString()), predicates };
});

const asked = (names: string) => names.split(' ').map((name) => [name, questions[name]]);
const printed = (names: string) => names.split(' ').map((name) => [name, command(name, {}, 'table')]);
const listed = (names: string) => names.split(' ').map((name) => [name, command('meta', { name }, 'table')]);

const OF_METADATA = [
  ...asked('open overview resolveRefs metadataDetail snapshotDetail diffStructure layoutChoices'),
  ...listed('snapshots history refs metadata_log_entries'),
];
const OF_FILES = [
  ...asked('totals tree droppedManifests manifestListDetail predicateSuggestions prune pruneDiagnoses pruneRowGroups'),
  ...asked('planningBytes rowsPage columnList unusualCommits diffOutline diffCommits whatHappened lineageAudit'),
  ...asked('health healthCost storageUsage filePictures compactionPage expiryPreview'),
  ...printed('plan rows diff changelog summary columns commits health'),
  ...listed('files entries manifests partitions all_manifests position_deletes'),
];

/** What JavaScript makes of a missing value or a wrong kind of one, and an error that was caught on its way. */
const LEAKS = /\[object |\bundefined\b|Invalid Date|unexpectedly|"code":"internal"/;
const textOf = (value: unknown) => JSON.stringify(value, (_, part) => (typeof part === 'bigint' ? 0 : part)) ?? '';

function fuzzQuestions(name: string, runs: number, all: [title: string, question: Function][]) {
  fuzz(name, runs, fc.tuple(pick, metadataEdits, pick, pick), async ([index, edits, which, predicate]) => {
    const table = tables[index % tables.length]!;
    const json = structuredClone(table.json);
    const told = editMetadata(json, edits);
    if (!(await unlessNamed(() => parseTableMetadata('m', json)))) return false;

    const [title, question] = all[which % all.length];
    const where = /^(prune|plan|rows|column)/.test(title)
      ? table.predicates[predicate % table.predicates.length]
      : undefined;
    const request = { address: { table: table.path }, zone: 'Asia/Tokyo', where, offset: 0, limit: 50, depth: 9 };
    const more = { checks: CHECKS, nowMs: Date.UTC(2030, 0) };
    const notices: unknown[] = [];
    const context = {
      connections: diskWith(new Map(table.files).set(table.path, Buffer.from(stringifyJson(json)))),
      work: new Work({ onNotice: (notice) => notices.push(notice) }),
    };
    const what = `${title} of ${table.name} where ${where} with ${told}`;
    const result = await unlessNamed(question({ ...more, ...request }, context)).catch((cause) => {
      throw new Error(what, { cause });
    });
    expect(textOf([result, notices]).match(LEAKS)?.input?.slice(0, 3000), what).toBeUndefined();
    return true;
  });
}

fuzzQuestions('odd metadata is described, or refused by name', 2000, OF_METADATA);
fuzzQuestions('the files of a table with odd metadata are read, or it is refused by name', 350, OF_FILES);

const [, view] = [...filesOf('fixtures/tables/view')].findLast(([path]) => path.endsWith('.json'))!;

fuzz('odd metadata of a view is read, or refused by name', 500, metadataEdits, async (edits) => {
  const json = readMetadataJson('m', view);
  editMetadata(json, edits);
  const parsed = await unlessNamed(() => parseViewMetadata('m', json));
  if (parsed) expect(parsed.currentVersion.versionId).toBe(json['current-version-id']);
  return parsed !== undefined;
});
