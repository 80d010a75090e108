import { type Command, InvalidArgumentError } from 'commander';
import { collect } from '../../base/streams.ts';
import { readNumber } from '../../base/typed-number.ts';
import type { Context } from '../../explorer/session.ts';
import { en } from '../../messages/en/index.ts';
import { DOCUMENT_FORMATS, type DocumentFormat, SAMPLE_ROWS } from '../../reports/document/blocks.ts';
import { type DocumentRequest, writeDocument } from '../../reports/document/index.ts';
import { type ReportName, type ReportRequest, writeReport } from '../../reports/index.ts';
import { print } from '../output.ts';

export const isDocument = (format: string): format is DocumentFormat =>
  DOCUMENT_FORMATS.some((known) => known === format);

export function withSample(command: Command): Command {
  return command.option('--sample <rows>', en.diff.cli.sample, (text) => {
    const { value } = readNumber(text, { min: 0, max: SAMPLE_ROWS.most, whole: true });
    if (value === undefined) throw new InvalidArgumentError(en.diff.cli.invalidSample);
    return value;
  });
}

export const printDocument = async (
  asked: DocumentRequest,
  format: DocumentFormat,
  sample: number | undefined,
  context: Context,
): Promise<void> => print(await writeDocument({ ...asked, format, sample }, en, context));

/** Fails as the report would in any other format, and prints nothing. */
export async function concludeReport<Name extends ReportName>(
  name: Name,
  request: ReportRequest<Name>,
  context: Context,
): Promise<void> {
  await collect(writeReport(name, request, { ...context, messages: en, format: 'jsonl' }));
}
