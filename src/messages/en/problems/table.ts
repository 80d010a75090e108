import type { Damage, FileFormat } from '../../../base/problem.ts';
import type { ProblemWordings } from './wording.ts';

const FORMATS: Record<FileFormat, string> = {
  metadata: 'an Iceberg metadata file',
  'manifest-list': 'a manifest list',
  manifest: 'a manifest',
  avro: 'an Avro file',
  parquet: 'a Parquet file',
  orc: 'an ORC file',
  puffin: 'a Puffin file',
  'deletion-vector': 'a deletion vector',
  zip: 'a zip archive',
};

const COPY_AGAIN = 'If this table is a copy, copy the file again.';

const DAMAGE: Record<Damage, (format: string) => [cause: string, hint?: string]> = {
  empty: (format) => [`should be ${format}, but is empty`, COPY_AGAIN],
  truncated: (format) => [`is ${format} that was cut short`, COPY_AGAIN],
  foreign: (format) => [`is not ${format}`],
  'web-page': (format) => [
    `is a web page, not ${format}`,
    'The server may want you to sign in, or the address may be wrong.',
  ],
  'lfs-pointer': (format) => [`is a Git LFS pointer, not ${format}`, 'Run git lfs pull to fetch the file itself.'],
  mismatch: () => ['does not fit the table’s schema', 'The file is whole, but its writer stored another type.'],
  corrupt: (format) => [`cannot be read as ${format}`, COPY_AGAIN],
  'too-large': (format) => [`is past the limit for ${format}`],
};

export const tableProblems = {
  'file-missing': ({ file }) => ({
    message: `${file} was not found.`,
    hint: 'It may have expired, or have been left out when the table was copied.',
  }),
  'file-damaged': ({ file, format, damage, detail }) => {
    const [cause, hint] = DAMAGE[damage](FORMATS[format]);
    return { message: `${file} ${cause}${detail ? `: ${detail}` : ''}.`, hint };
  },
  'format-version': ({ file, version }) => ({
    message: `${file} is in Iceberg format version ${version}. Bergscope reads versions 1 to 3.`,
  }),
  'list-short': ({ file, listed, expected }) => ({
    message: `${file} lists ${listed} files, but its snapshot's summary counts ${expected}.`,
    hint: 'If the manifest list was cut short, this result is partial.',
  }),
  'no-modified-time': ({ file }) => ({
    message: `Storage does not say when ${file} was modified.`,
    hint: '$file_modified_time needs a storage that can list its files.',
  }),
  encrypted: ({ file }) => ({ message: `${file} is encrypted. Bergscope cannot read encrypted files.` }),
  'out-of-memory': ({ file }) => ({
    message: file ? `There was not enough memory to read ${file}.` : 'There was not enough memory to answer.',
    hint: 'A predicate or a shorter range of snapshots needs less.',
  }),
  internal: ({ detail }) => ({ message: `Bergscope failed unexpectedly: ${detail}` }),
  'ref-unknown': ({ ref, known }) => ({
    message: `This table has no snapshot, branch or tag “${ref}”.`,
    hint: `Give a snapshot id, seq:N, a date such as 2025-12-25, or a branch or tag${known.length > 0 ? ` (${known.join(', ')})` : ''}.`,
  }),
  'ref-ambiguous': ({ ref, count }) => ({ message: `${count} snapshots match “${ref}”.`, hint: 'Give a snapshot id.' }),
  'ref-before-history': ({ ref, firstMs }) => ({
    message: `No snapshot is known to have been current at ${ref}.`,
    hint:
      firstMs === undefined
        ? 'This table has no snapshot log.'
        : `Its history begins at ${new Date(firstMs).toISOString()}.`,
  }),
  'ref-expired': ({ ref, snapshotId }) => ({ message: `“${ref}” leads to snapshot ${snapshotId}, which has expired.` }),
  'ref-no-parent': ({ ref }) => ({ message: `“${ref}” goes back from a snapshot that has no parent.` }),
} satisfies Partial<ProblemWordings>;
