import { use, useState } from 'react';
import { type Problem, problemOf } from '../../base/problem.ts';
import type { SqlRequest } from '../../explorer/handoff/queries.ts';
import type { Format } from '../../reports/report.ts';
import type { ExportRequest } from '../../worker/calls.ts';
import { askVisibly } from '../asking/activity.ts';
import { ProblemText } from '../asking/answered.tsx';
import { TableContext } from '../link/table-context.ts';
import { Menu, type MenuItem, Modal } from '../widgets/overlays.tsx';
import { useMessages } from '../widgets/use-messages.ts';
import { documentExports, type OtherExport } from './documents.ts';
import { MetaSqlDialog } from './meta-sql-dialog.tsx';
import { SqlDialog } from './sql-dialog.tsx';

const EXTENSIONS: [Format | 'parquet', string][] = [
  ['excel-csv', 'csv'],
  ['csv', 'csv'],
  ['jsonl', 'jsonl'],
  ['table', 'txt'],
  ['parquet', 'parquet'],
];

export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export type { OtherExport };

interface ExportOptions {
  others?: OtherExport[];
  /** The view's question, to offer as SQL for another engine. */
  sql?: SqlRequest | undefined;
  /** Runs the export, at once or after asking. */
  guard?: (run: () => void) => void;
}

/** Downloads a report. A failure saves nothing, and says why. */
export function ExportMenu({ others = [], sql, guard = (run) => run(), ...report }: ExportRequest & ExportOptions) {
  const messages = useMessages();
  const { common, language } = messages;
  // A query may be of a whole warehouse.
  const { info, ranged, from, snapshot } = use(TableContext) ?? {};
  const ends = [ranged ? from?.snapshot : undefined, snapshot].flatMap((end) =>
    end ? (end.sequenceNumber ? `seq${end.sequenceNumber}` : end.id) : [],
  );
  const what = report.report === 'meta' ? report.request.name : report.report;
  const stem = [info && [...info.sqlName.namespace, info.sqlName.table].join('.'), what, ...ends]
    .filter(Boolean)
    .join('-');
  const [problem, setProblem] = useState<Problem>();
  const [showsSql, setShowsSql] = useState(false);
  const hasParquet = report.report === 'rows' || report.report === 'sql';
  const formats = EXTENSIONS.filter(([format]) => hasParquet || format !== 'parquet').map(
    ([format, extension]): OtherExport => ({
      label: format === 'parquet' ? 'Parquet' : common.exportFormats[format],
      extension,
      make: async () => (await askVisibly('exportReport', { ...report, format, language })).result,
    }),
  );
  const isDocument =
    report.report === 'diff' || report.report === 'review' || report.report === 'health' || report.report === 'checkup';
  const items = [...formats, ...others, ...(isDocument ? documentExports(report, messages) : [])].map(
    (choice): MenuItem => ({
      key: choice.label,
      label: choice.label,
      onSelect: () =>
        guard(() =>
          choice.make().then(
            (blob) => download(`${stem}.${choice.extension}`, blob),
            (error: unknown) => setProblem(problemOf(error)),
          ),
        ),
    }),
  );
  if (sql || report.report === 'meta')
    items.push({ key: 'sql', label: messages.handoff.button, onSelect: () => setShowsSql(true) });
  return (
    <>
      <Menu label={common.export} items={items} />
      {sql && showsSql && <SqlDialog request={sql} first="spark" onClose={() => setShowsSql(false)} />}
      {report.report === 'meta' && showsSql && (
        <MetaSqlDialog request={report.request} onClose={() => setShowsSql(false)} />
      )}
      {problem && problem.code !== 'cancelled' && (
        <Modal title={common.exportFailed} onClose={() => setProblem(undefined)}>
          <ProblemText problem={problem} />
        </Modal>
      )}
    </>
  );
}
