import { symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { fail } from '../../base/problem.ts';
import { Work } from '../../base/work.ts';
import { fileStorage } from '../../cli/node/file-storage.ts';
import { failureOf } from '../../testing/fixtures.ts';
import { connectionsWith, expectWhole, openTable, renamed, rowCount, scratch } from '../../testing/opening.ts';
import { type Files, filesOf } from '../../testing/stand-ins/server.ts';
import { find } from './find.ts';

const HINT = 'metadata/version-hint.text';
const employees = filesOf('public/samples/employees');
const hintless = renamed(employees, (path) => (path === HINT ? undefined : path));
const versions = [...employees.keys()].filter((path) => path.endsWith('.metadata.json'));
const nameAt = (version: number) => versions[version]!.slice('metadata/'.length);
/** As a file-system table names them: v1 to v7. */
const numbered = renamed(hintless, (path) =>
  versions.includes(path) ? `metadata/v${versions.indexOf(path) + 1}.metadata.json` : path,
);
const under = (folder: string, files = hintless) => renamed(files, (path) => `${folder}/${path}`);
const jsonAt = (version: number) => Buffer.from(employees.get(versions[version]!)!).toString();

describe('choosing the metadata file', () => {
  test.each<[string, Files, Record<string, string | Uint8Array>, string, string, string[]]>([
    ['no hint', hintless, {}, nameAt(6), 'newest', []],
    ['a hint that is a stem', employees, {}, nameAt(6), 'version-hint', []],
    ['a hint that is a number', numbered, { [HINT]: '7' }, 'v7.metadata.json', 'version-hint', []],
    ['a hint from Notepad', numbered, { [HINT]: '\ufeff7\r\n' }, 'v7.metadata.json', 'version-hint', []],
    [
      'a hint from PowerShell',
      numbered,
      { [HINT]: Buffer.from('\ufeff7\r\n', 'utf16le') },
      'v7.metadata.json',
      'version-hint',
      [],
    ],
    ['a hint that lags', numbered, { [HINT]: '3' }, 'v7.metadata.json', 'newest', ['hint-stale']],
    [
      'a hint at an older stem',
      hintless,
      { [HINT]: nameAt(4).slice(0, 42) },
      nameAt(4),
      'version-hint',
      ['newer-metadata'],
    ],
    ['a hint at nothing', numbered, { [HINT]: '99' }, 'v7.metadata.json', 'newest', ['hint-unusable']],
    ['an empty hint', numbered, { [HINT]: '' }, 'v7.metadata.json', 'newest', ['hint-unusable']],
    ['v10 beside v7', numbered, { 'metadata/v10.metadata.json': jsonAt(6) }, 'v10.metadata.json', 'newest', []],
    [
      'a number used twice',
      hintless,
      { 'metadata/00006-ffff.metadata.json': jsonAt(5) },
      nameAt(6),
      'newest',
      ['rival-metadata'],
    ],
    [
      'an older file with an odd name',
      hintless,
      { 'metadata/backup.metadata.json': jsonAt(2) },
      nameAt(6),
      'newest',
      [],
    ],
    [
      'stray files',
      numbered,
      {
        'metadata/.v9.metadata.json.crc': 'crc',
        'metadata/._v9.metadata.json': 'fork',
        'metadata/notes.json': '{}',
        'metadata/broken.metadata.json': '{"format',
        'metadata/99999999-0000-4000-8000-000000000000.metadata.json': jsonAt(6),
      },
      'v7.metadata.json',
      'newest',
      [],
    ],
  ])('with %s', async (_, files, extra, chosen, why, notices) => {
    const opened = await openTable(scratch([...files, ...Object.entries(extra)]));
    expect([opened.pinned.metadata, opened.pointer.kind, opened.notices.map(({ code }) => code)]).toEqual([
      chosen,
      why,
      notices,
    ]);
  });

  test('a later state with an odd name beats the highest number', async () => {
    const files = renamed(hintless, (path) => (path === versions[6] ? 'metadata/vfinal.metadata.json' : path));
    await expectWhole(await openTable(scratch(files)));
  });

  const uuid = (n: number) => `${String(n).padStart(8, '0')}-0000-4000-8000-000000000000`;
  /** The newest state, under a name that sorts after those of `older` copies of an earlier one. */
  const tied = (older: number, nameOf: (n: number) => string) =>
    scratch([
      ...renamed(hintless, (path) => (versions.includes(path) ? undefined : path)),
      ...Array.from({ length: older + 1 }, (_, n): [string, string] => [
        `metadata/${nameOf(n)}.metadata.json`,
        jsonAt(n === 0 ? 6 : 2),
      ]),
    ]);

  test.each<[string, (n: number) => string]>([
    ['all have one number', (n) => `00000-${uuid(n)}`],
    ['are bare UUIDs', uuid],
    ['turn into bare UUIDs', (n) => (n === 0 ? uuid(n) : `${n}-${uuid(n)}`)],
    ['are vN-UUID', (n) => `v${100 - n}-${uuid(n)}`],
  ])('the newest of many is found where the names %s', async (_, nameOf) => {
    await expectWhole(await openTable(tied(40, nameOf)));
  });

  test('of ties written far apart the last are compared, and a notice counts the rest', async () => {
    const folder = tied(40, uuid);
    utimesSync(`${folder}/metadata/${uuid(0)}.metadata.json`, 4e9, 4e9);
    const opened = await openTable(folder);
    await expectWhole(opened);
    expect(opened.notices).toMatchObject([{ code: 'metadata-unread', unread: 29 }]);
  });

  test('a table made anew beats the dropped one’s higher numbers', async () => {
    const dropped = jsonAt(0)
      .replace(/"table-uuid":"./, '"table-uuid":"x')
      .replace(/"last-updated-ms":\d+/, '"last-updated-ms":1');
    const old = Array.from({ length: 10 }, (_, i): [string, string] => [
      `metadata/0000${i}-old.metadata.json`,
      dropped,
    ]);
    const folder = scratch([...hintless, ...old]);
    utimesSync(`${folder}/${old[9]![0]}`, 4e9, 4e9);
    await expectWhole(await openTable(folder));
  });

  test('so it does where the dropped table’s early files were cleaned up', async () => {
    const dropped = jsonAt(0)
      .replace(/"table-uuid":"./, '"table-uuid":"x')
      .replace(/"last-updated-ms":\d+/, '"last-updated-ms":1');
    const folder = scratch([...hintless, ['metadata/00090-old.metadata.json', dropped]]);
    utimesSync(`${folder}/metadata/00090-old.metadata.json`, 1e9, 1e9);
    await expectWhole(await openTable(folder));
  });

  test('a damaged newest file is an error, not a reason to show an older state', async () => {
    const folder = scratch([...hintless, [versions[6]!, jsonAt(6).slice(0, 500)]]);
    expect(await failureOf(openTable(folder))).toMatchObject({
      code: 'file-damaged',
      file: `${folder}/${versions[6]}`,
      damage: 'truncated',
    });
    expect((await openTable({ table: folder, metadata: nameAt(5) })).pinned.metadata).toBe(nameAt(5));
  });

  test('any other file can be chosen, by name or as the metadata log records it', async () => {
    const table = scratch(hintless);
    const current = await openTable(table);
    expect(current.otherMetadata).toEqual([5, 4, 3, 2, 1, 0].map(nameAt));
    for (const address of [
      { table, metadata: nameAt(1) },
      { table, metadata: current.table.metadata.metadataLog[1]!.metadataFile },
      { table: `${table}/${versions[1]}` },
    ]) {
      const { table: older, pointer, notices } = await openTable(address);
      expect([older.metadata.snapshots.size, pointer.kind]).toEqual([1, 'named']);
      expect(notices).toEqual([{ code: 'newer-metadata', chosen: nameAt(1), newer: nameAt(6) }]);
    }
  });

  test('a pinned address stays where it was, and the plain one moves to a new commit', async () => {
    const connections = connectionsWith();
    const table = scratch(renamed(hintless, (path) => (path === versions[6] ? undefined : path)));
    const before = await openTable(table, connections);
    expect((await openTable(before.pinned, connections)).table).toBe(before.table);
    writeFileSync(`${table}/${versions[6]}`, jsonAt(6));
    const after = await openTable(table, connections);
    await expectWhole(after);
    expect(after.table.files).toBe(before.table.files);
    expect(await openTable(before.pinned, connections)).toMatchObject({
      pinned: before.pinned,
      notices: [{ code: 'newer-metadata' }],
    });
  });
});

describe('what a location may be', () => {
  test('a path as people paste it', async () => {
    const table = `${scratch(under('売上 データ/100% 社員'))}/売上 データ/100% 社員`;
    for (const typed of [
      `${table}/`,
      `${table}/metadata/`,
      ` "${table}" \r\n`,
      `'${table}'`,
      `“${table}”`,
      `\u202a${table}\u3000`,
      pathToFileURL(table).href,
      `file:${table}`,
      relative('.', table),
      relative('.', table).replaceAll('/', '\\'),
    ]) {
      const opened = await openTable(typed);
      expect([opened.name, opened.relocatedTo], typed).toEqual([['100% 社員'], table]);
    }
  });

  test('names that macOS has decomposed', async () => {
    const json = jsonAt(6).replaceAll('/snap-', '/スナップ-');
    const files = renamed(new Map(hintless).set(versions[6]!, Buffer.from(json)), (path) =>
      `データ/${path.replace('/snap-', '/スナップ-')}`.normalize('NFD'),
    );
    await expectWhole(await openTable(`${scratch(under('ベース', files))}/ベース/データ`));
  });

  test('only the metadata folder, under any name', async () => {
    const folder = scratch(
      renamed(hintless, (path) =>
        path.startsWith('metadata/') ? path.replace('metadata/', 'from support/') : undefined,
      ),
    );
    const opened = await openTable(`${folder}/from support`);
    const [manifest] = await opened.table.manifestFiles(opened.table.metadata.currentSnapshot);
    expect((await opened.table.manifest(manifest!)).entries.count).toBeGreaterThan(0);
    expect(await failureOf(rowCount(opened))).toMatchObject({
      code: 'file-missing',
      file: expect.stringContaining(`${folder}/data/`),
    });
  });

  test('a metadata file saved in the table’s root', async () => {
    const folder = scratch([...hintless, ['saved.json', jsonAt(6)]]);
    await expectWhole(await openTable(`${folder}/saved.json`));
  });

  test('a table with its metadata in _iceberg, alone or in a warehouse', async () => {
    const moved = (path: string) => path.replace(/^metadata/, '_iceberg/metadata');
    const json = jsonAt(6).replaceAll('/metadata/snap-', '/_iceberg/metadata/snap-');
    const top = scratch(under('t', renamed(new Map([...hintless, [versions[6]!, Buffer.from(json)]]), moved)));
    const opened = await openTable(`${top}/t`);
    expect([opened.name, opened.relocatedTo]).toEqual([['t'], `${top}/t`]);
    await expectWhole(opened);
    expect(await connectionsWith().open({ table: top }, new Work())).toMatchObject({ tables: [{ name: ['t'] }] });
  });

  test('a warehouse, whose tables are listed', async () => {
    const top = scratch([
      ...under('hr.db/employees'),
      ...under('a/b/metadata/c', numbered),
      ['docs/package.json', '{}'],
      ['package.json', '{}'],
    ]);
    expect(await connectionsWith().open({ table: top }, new Work())).toEqual({
      search: 'whole',
      kind: 'warehouse',
      tables: [
        { name: ['a', 'b', 'metadata', 'c'], address: { table: `${top}/a/b/metadata/c` } },
        { name: ['hr.db', 'employees'], address: { table: `${top}/hr.db/employees` } },
      ],
    });
  });

  test('a saved metadata file hides none of a namespace’s tables', async () => {
    const top = scratch([...under('hr/a'), ['hr/v1.metadata.json', jsonAt(6)]]);
    expect(await find(fileStorage, top, undefined, new Work())).toMatchObject({ tables: [['hr'], ['hr', 'a']] });
  });

  test('links that lead back up are not followed, and others are', async () => {
    const top = scratch([...under('a/t'), ['b/notes', '']]);
    for (const [link, target] of Object.entries({ self: '.', 'a/up': '..', 'a/b': '../b', 'b/a': '../a' }))
      symlinkSync(target, `${top}/${link}`);
    expect(await find(fileStorage, top, undefined, new Work())).toMatchObject({
      search: 'whole',
      tables: [
        ['a', 't'],
        ['b', 'a', 't'],
      ],
    });
  });

  test('a folder on disk that may not be read is named, and hides no other', async () => {
    const top = scratch([...under('a/t'), ['lost+found/x', '']]);
    const list = async (file: string) =>
      file.includes('lost+found') ? fail({ code: 'file-unreadable', file, detail: 'EACCES' }) : fileStorage.list(file);
    const notices: unknown[] = [];
    const work = new Work({ onNotice: (notice) => notices.push(notice) });
    expect(await find({ ...fileStorage, list }, top, undefined, work)).toMatchObject({
      search: 'partial',
      tables: [['a', 't']],
    });
    expect(notices).toMatchObject([{ file: `${top}/lost+found` }]);
  });

  test.each([
    ['nothing', 'absent', {}],
    ['other-files', '.', { 'data/a.parquet': 'PAR1' }],
    ['delta', '.', { '_delta_log/00000.json': '{}' }],
    ['file', 'a.parquet', { 'a.parquet': 'PAR1' }],
  ])('no table: %s', async (found, path, files) => {
    expect(await failureOf(openTable(`${scratch(Object.entries(files))}/${path}`))).toMatchObject({
      code: 'no-table',
      found,
    });
  });

  test('a dropped folder, which must be dropped again after a reload', async () => {
    const connections = connectionsWith();
    expect(await failureOf(openTable('folder:がいよう', connections))).toEqual({
      code: 'folder-needed',
      name: 'がいよう',
    });
    connections.drop(
      [...under('がいよう'.normalize('NFD'))].map(([path, bytes]) => ({
        path,
        file: new File([Buffer.from(bytes)], path),
      })),
    );
    await expectWhole(await openTable('folder:がいよう', connections));
  });

  test('a sample', async () => {
    const opened = await openTable('sample:purchases');
    expect([opened.name, opened.relocatedTo]).toEqual([['sales', 'purchases'], undefined]);
    expect(await failureOf(openTable('sample:constructor'))).toMatchObject({ code: 'sample-unknown' });
  });
});

describe('zips', () => {
  const zipped = (files: Iterable<[string, Uint8Array]>) => Buffer.from(zipSync(Object.fromEntries(files)));
  const saved = (bytes: Uint8Array) => `${scratch([['t.zip', bytes]])}/t.zip`;

  test.each([
    ['with the table at the top', hintless],
    ['from macOS', [...under('社員'), ...renamed(hintless, (path) => `__MACOSX/社員/${path.replace('/', '/._')}`)]],
    ['from PowerShell', renamed(under('wh/t'), (path) => path.replaceAll('/', '\\'))],
  ])('%s', async (_, files) => {
    await expectWhole(await openTable(saved(zipped(files))));
  });

  test('from Japanese Windows', async () => {
    // 表 in Shift JIS, whose second byte is a backslash.
    const bytes = Buffer.from(
      zipped(under('@@@@')).toString('latin1').replaceAll('@@@@/', '\x95\x5c\x95\x5c/'),
      'latin1',
    );
    const opened = await openTable(saved(bytes));
    expect(opened.name).toEqual(['表表']);
    await expectWhole(opened);
  });

  test('of a warehouse', async () => {
    const opened = await connectionsWith().open({ table: saved(zipped([...under('a'), ...under('b')])) }, new Work());
    const tables = opened.kind === 'warehouse' ? opened.tables : [];
    expect(tables.map(({ name }) => name)).toEqual([['a'], ['b']]);
    await expectWhole(await openTable(tables[1]!.address));
  });

  test('damaged ones are named', async () => {
    const whole = Buffer.from(zipSync(Object.fromEntries(hintless), { level: 0 }));
    const flipped = Buffer.from(whole.toString('latin1').replaceAll('"last-column-id"', '"last-column-iD"'), 'latin1');
    for (const bytes of [Buffer.alloc(0), whole.subarray(0, 5000), Buffer.from('<html>Sign in</html>'), flipped]) {
      const file = saved(bytes);
      expect(await failureOf(openTable(file))).toMatchObject({
        code: 'file-damaged',
        format: 'zip',
        file: expect.stringContaining(file),
      });
    }
  });
});
