import type { Messages } from '../../messages/index.ts';
import type { DocumentRequest } from '../../reports/document/index.ts';
import { askVisibly } from '../asking/activity.ts';

/** An export that is no report format. */
export interface OtherExport {
  label: string;
  extension: string;
  make(): Promise<Blob>;
}

/** The reports to hand over. Health's has no rows, so it has no choice to leave them out. */
export function documentExports(asked: DocumentRequest, { diff: { exports }, language }: Messages): OtherExport[] {
  const choice = (label: string, format: 'html' | 'markdown', sample?: number): OtherExport => ({
    label,
    extension: format === 'html' ? 'html' : 'md',
    make: async () => (await askVisibly('exportDocument', { ...asked, format, sample, language })).result,
  });
  return [
    choice(exports.html, 'html'),
    ...(asked.report === 'health' || asked.report === 'checkup' ? [] : [choice(exports.bare, 'html', 0)]),
    choice(exports.markdown, 'markdown'),
  ];
}
