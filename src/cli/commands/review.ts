import { type Command, Option } from 'commander';
import { review } from '../../explorer/review/review.ts';
import { SEVERITIES, type Severity } from '../../iceberg/inspect/health/finding.ts';
import { en } from '../../messages/en/index.ts';
import { assurances } from '../../messages/review-text.ts';
import { DOCUMENT_FORMATS, type DocumentFormat } from '../../reports/document/blocks.ts';
import { type TableOptions, withTable } from '../options.ts';
import { openTable, printReport, say } from '../output.ts';
import { type ComparingOptions, withComparing } from './comparing.ts';
import { concludeReport, isDocument, printDocument, withSample } from './documents.ts';

interface Options extends TableOptions<DocumentFormat>, ComparingOptions {
  branch: string;
  into: string;
  check?: string[];
  failOn?: Severity;
  sample?: number;
}

export function addReview(program: Command): void {
  const words = en.diff.review;
  const command = program
    .command('review')
    .description(words.cli.about)
    .requiredOption('--branch <name>', words.cli.branch)
    .option('--into <branch>', words.cli.into, 'main')
    .option('--check <sql>', words.cli.check, (sql, earlier: string[] | undefined) => [...(earlier ?? []), sql])
    .addOption(new Option('--fail-on <severity>', en.health.command.failOn).choices(SEVERITIES))
    .option('--spark-table <name>', en.handoff.cli.table);
  withTable(withSample(withComparing(command)), [...DOCUMENT_FORMATS]).action(
    async (table: string, options: Options) => {
      const { branch, into, key, ignore, tolerance, check: checks, failOn, format, sample } = options;
      const { request: named, context } = await openTable(table, options);
      const request = { ...named, branch, into, key, ignore, tolerance, checks, failOn };
      if (isDocument(format)) {
        await printDocument({ report: 'review', request }, format, sample, context);
        return concludeReport('review', request, context);
      }
      if (format !== 'table') {
        // These formats hold the findings alone.
        const found = await review(request, context);
        for (const { text } of assurances(en, found).filter(({ isPassed }) => !isPassed)) say(text);
        say([words.verdict(found), found.statement].filter(Boolean).join(': '));
      }
      await printReport('review', request, context, format);
    },
  );
}
