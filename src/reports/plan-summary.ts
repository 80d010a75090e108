import { fail } from '../base/problem.ts';
import { pruneDiagnoses } from '../explorer/prune/diagnosis.ts';
import type { PruneRequest } from '../explorer/prune/planned.ts';
import { prune } from '../explorer/prune/summary.ts';
import type { Context } from '../explorer/session.ts';
import type { Messages } from '../messages/index.ts';
import { printable } from './text-table.ts';

/** Prune's headline and diagnoses, as lines of text. */
export async function* planSummary(
  request: PruneRequest,
  messages: Messages,
  context: Context,
): AsyncGenerator<string> {
  const { funnel, manifests, totalFiles, totalBytes } = await prune(request, context);
  const failure = manifests.find(({ problem }) => problem)?.problem;
  if (failure) fail(failure);
  const { kept, deletes } = funnel;
  const size = messages.prune.bytesRead(kept.bytes + deletes.bytes, totalBytes);
  yield `${messages.prune.headline(kept.files, totalFiles)} (${size})\n`;
  for (const diagnosis of (await pruneDiagnoses(request, context)).diagnoses) {
    const { quote, rewrite } = diagnosis;
    const [title, advice] = messages.diagnoses.wording(diagnosis);
    const details = [quote, advice, rewrite?.sql, rewrite && messages.diagnoses.saving(rewrite.before, rewrite.after)];
    yield `\n${printable(title)}\n${details.map((line) => (line ? `  ${printable(line)}\n` : '')).join('')}`;
  }
}
