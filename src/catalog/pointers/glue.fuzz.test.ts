// The transport answers every request itself, so none is sent.
import fc from 'fast-check';
import { expect } from 'vitest';
import { HttpClient } from '../../storage/http/client.ts';
import { applyEdits, fuzz, textEdits, unlessNamed } from '../../testing/fuzz.ts';
import { glueCatalog } from './glue.ts';

const table = { Name: 'orders', Parameters: { table_type: 'ICEBERG', metadata_location: 's3://b/1.metadata.json' } };
const CALLS = [
  {
    reply: { DatabaseList: [{ Name: 'sales' }, { Name: 'hr' }] },
    ask: async (catalog) => (await catalog.list([])).namespaces,
    expected: ['hr', 'sales'],
  },
  {
    reply: { TableList: [table, { Name: 'csv', Parameters: { classification: 'csv' } }, { Name: 'bare' }] },
    ask: async (catalog) => {
      const { tables, problems } = await catalog.list(['sales']);
      expect(problems.map(({ code }) => code)).not.toContain('internal');
      return problems.length > 0 ? undefined : tables;
    },
    expected: ['orders'],
  },
  {
    reply: { Table: table },
    ask: async (catalog) => [await catalog.pointer(['sales', 'orders'])].filter(Boolean),
    expected: ['s3://b/1.metadata.json'],
  },
];
const PIECES = [
  'null',
  '1e400',
  '[]',
  '{}',
  '""',
  '"__proto__"',
  '"table_type"',
  '"NextToken":"a",',
  '"__type":[],',
  '<',
];
const input = fc.tuple(fc.constantFrom(...CALLS), fc.constantFrom(200, 200, 400), textEdits(PIECES));

fuzz('a damaged reply from Glue is read, or named', 600, input, async ([{ reply, ask, expected }, status, edits]) => {
  const body = applyEdits(JSON.stringify(reply).match(/"[^"]*"|./g)!, edits).join('');
  const catalog = glueCatalog(new HttpClient(async () => new Response(body, { status })), 'glue://ap-northeast-1', {
    properties: { 'glue.endpoint': 'http://127.0.0.1:1' },
    awsKeys: async () => ({ accessKeyId: 'id', secretAccessKey: 'secret' }),
    token: async () => undefined,
  });
  const names = await unlessNamed(ask(catalog));
  if (status !== 200) expect(names).toBeUndefined();
  else if (edits.length === 0) expect(names).toEqual(expected);
  for (const name of names ?? []) expect(body).toContain(JSON.stringify(name));
  return names !== undefined;
});
