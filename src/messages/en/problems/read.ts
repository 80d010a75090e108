import { health } from '../health.ts';
import type { ProblemWordings } from './wording.ts';

export const readProblems = {
  'file-format-unsupported': ({ file, format }) => ({
    message: `${file} is in the ${format} format, and Bergscope cannot read its rows. It reads Parquet, ORC and Avro.`,
    hint: 'Everything that needs only metadata still works: the overview, the tree, pruning and the metadata tables.',
  }),
  'codec-unsupported': ({ file, codec }) => ({
    message: `${file} is compressed with the codec ${codec}, which Bergscope cannot read.`,
  }),
  'row-count-mismatch': ({ file, recorded, found }) => ({
    message: `The row count of ${file} is ${found}, but its manifest records ${recorded}.`,
    hint: 'Its rows cannot be trusted: it was cut short or replaced, or the manifest points to the wrong bytes.',
  }),
  'equality-ids-invalid': ({ file, ids }) => ({
    message: `The equality delete file ${file} compares the field ids [${ids.join(', ')}], which are not all columns of this table.`,
  }),
  'columns-by-position': () => ({
    message:
      'Some data files have no field ids, and the table has no name mapping. Their columns were matched by position.',
    hint: 'Iceberg Java does the same. Set the table property schema.name-mapping.default to match them by name.',
  }),
  'columns-by-name': () => ({
    message:
      'Some data files have no field ids, and the table has no name mapping. Their columns were matched by name, with the schema that they were written in.',
    hint: 'ClickHouse is known to write such files. Iceberg Java goes by position, and reads other values from them.',
  }),
  'wrong-figure': ({ topic, file, recorded, found }) =>
    ({
      files_count: {
        message: `The manifest list’s counts of files are wrong: ${file} is whole, and holds ${found}, not ${recorded}.`,
        hint: 'The manifests were read as they are. ClickHouse is known to put the table’s total in existing_files_count.',
      },
      record_count: {
        message: `The record_count of ${file} is wrong: the file is whole, and holds ${found}, not ${recorded}.`,
        hint: 'Its rows were read as they are, but totals from metadata are off. ClickHouse is known to record a whole commit’s count for each file. Otherwise the file may have been replaced.',
      },
      'summary-files': {
        message: `The snapshot summary’s counts of files are wrong: ${file} is whole, and lists ${found}, not ${recorded}.`,
        hint: 'The summary is not used for reading.',
      },
      'total-records': {
        message: `The manifests count ${found} stored rows, but total-records in ${file} says ${recorded}.`,
        hint: 'One of the two is wrong. Rows counts the files themselves.',
      },
    })[topic],
  'partition-doubted': ({ topic, file, field }) =>
    topic === 'partition-lacking'
      ? {
          message: `The partition records of ${file} lack the field ${field} of their spec.`,
          hint: 'No file of that manifest is skipped by it, and its column is read from the files.',
        }
      : {
          message: `The values of the partition field ${field} in ${file} may be false, so no file is skipped by them.`,
          hint: 'The release of ClickHouse that wrote it records a null as 0 or as empty text.',
        },
  'deletes-unscoped': ({ file, field }) => ({
    message: `The partition records of ${file} lack the field ${field}, so it cannot be told which deletes apply to which files.`,
  }),
  'main-unset': ({ file }) => ({
    message: `The ref main in ${file} points to snapshot -1. The table was read as empty.`,
    hint: 'ClickHouse is known to write this in a new table.',
  }),
  'footers-sampled': (footers) => ({
    message: health.footers.sampled(footers),
    hint: '--all-footers tries every one.',
  }),
  'mapping-misnumbered': () => ({
    message:
      'The field ids in schema.name-mapping.default do not fit this table’s schema, so columns without ids were matched by their names in the oldest schema.',
    hint: 'Hive has written such mappings when migrating nested columns. Engines that follow the mapping may fail or read the wrong columns.',
  }),
  'column-case': ({ column }) => ({
    message: `Some files have no field ids, and their columns, such as ${column}, match the table’s names only if case is ignored. They were read so.`,
    hint: 'Trino does the same, but Spark reads such a column as null. Add that spelling to the table property schema.name-mapping.default.',
  }),
  'puffin-as-data': ({ file }) => ({
    message: `${file} is listed as a data file, but is a Puffin file, which holds no rows. It was passed over.`,
    hint: 'Some writers keep an index this way. Totals from the metadata still include its record count.',
  }),
  'view-format-version': ({ file, version }) => ({
    message: `${file} is a view in format version ${version}. Bergscope reads version 1.`,
  }),
} satisfies Partial<ProblemWordings>;
