import { type Command, Option } from 'commander';
import { en } from '../../messages/en/index.ts';
import { planSummary } from '../../reports/plan-summary.ts';
import { type TableOptions, withTable } from '../options.ts';
import { openTable, printAll, printReport } from '../output.ts';

interface Options extends TableOptions {
  where?: string;
  at?: string;
  explain?: boolean;
  summary?: boolean;
}

export function addPlan(program: Command): void {
  const { options: help } = en.cli;
  const command = program
    .command('plan')
    .description(en.prune.command.about)
    .option('--where <predicate>', help.where)
    .option('--at <ref>', help.at)
    .option('--explain', en.prune.command.explain)
    .addOption(new Option('--summary', en.prune.command.summary).conflicts(['explain', 'format']));
  withTable(command).action(async (table: string, options: Options) => {
    const { request, context } = await openTable(table, options);
    const { where, at, explain } = options;
    if (options.summary) return printAll(planSummary({ ...request, where: where ?? '', at }, en, context));
    return printReport('plan', { ...request, where, at, explain }, context, options.format);
  });
}
