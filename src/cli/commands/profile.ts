import { type Command, Option } from 'commander';
import { SEVERITIES, type Severity } from '../../iceberg/inspect/health/finding.ts';
import { en } from '../../messages/en/index.ts';
import { type TableOptions, withTable } from '../options.ts';
import { openTable, printReport, say } from '../output.ts';

interface Options extends TableOptions {
  at?: string;
  where?: string;
  scan?: boolean;
  failOn?: Severity;
}

export function addProfile(program: Command): void {
  const [words, help] = [en.profile.command, en.cli.options];
  const commands = {
    columns: program.command('columns').option('--where <predicate>', help.where).option('--scan', words.scan),
    commits: program.command('commits').addOption(new Option('--fail-on <severity>', words.failOn).choices(SEVERITIES)),
  };
  for (const name of ['columns', 'commits'] as const) {
    withTable(commands[name].description(words[name]).option('--at <ref>', help.at)).action(
      async (table: string, options: Options) => {
        const { request, context } = await openTable(table, options);
        const { at, where, scan, failOn, format } = options;
        if (failOn === 'critical') say(en.cli.warning(words.neverCritical));
        await printReport(name, { ...request, at, where, scan, failOn }, context, format);
      },
    );
  }
}
