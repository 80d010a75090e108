import { fail } from '../base/problem.ts';
import { commitHistory, type Note } from '../explorer/profile/commits.ts';
import type { StateRequest } from '../explorer/session.ts';
import { writerOf } from '../iceberg/history/changelog.ts';
import { SEVERITIES, type Severity } from '../iceberg/inspect/health/finding.ts';
import { listOf, struct } from '../iceberg/inspect/meta/meta-table.ts';
import type { Value } from '../iceberg/spec/values.ts';
import type { Report, ReportContext } from './report.ts';

declare module '../base/problem.ts' {
  interface ProblemCodes {
    'commit-unusual': { snapshotId: string; severity: Severity };
  }
}

const DEPTH = 500;

const severityOf = ({ kind }: Note): Severity =>
  kind === 'schema-change' || kind === 'new-writer' ? 'info' : 'warning';

export async function commitsReport(
  request: StateRequest & { failOn?: Severity | undefined },
  context: ReportContext,
): Promise<Report> {
  const { commits, read, notesOf } = await commitHistory({ ...request, depth: DEPTH }, context);
  if (read < commits.length) context.work.notice({ code: 'commits-shallow', read, total: commits.length });
  const isJson = context.format === 'jsonl';
  const { note: sentence } = context.messages.profile;
  const { fields } = struct({
    snapshot_id: 'long',
    sequence_number: 'long',
    committed_at: 'timestamptz',
    operation: 'string',
    job_id: 'string',
    unusual: isJson
      ? listOf(struct({ column: 'string', kind: 'string', message: 'string', severity: 'string', where: 'string' }))
      : 'string',
  });
  const rows = commits.toReversed().map((commit): Value[] => {
    const { snapshotId, sequenceNumber, timestampMs, operation = null } = commit.snapshot;
    const notes = notesOf(commit);
    const unusual = isJson
      ? notes.map((note) => [note.column ?? null, note.kind, sentence(note), severityOf(note), note.where ?? null])
      : notes.map(sentence).join(' ');
    return [
      snapshotId,
      BigInt(sequenceNumber),
      BigInt(timestampMs) * 1000n,
      operation,
      writerOf(commit.snapshot).jobId ?? null,
      unusual,
    ];
  });

  /** A gate after a load looks at that load alone, or one bad night would fail every later run. */
  function conclude() {
    const { failOn: severity } = request;
    const latest = commits.findLast(({ snapshot }) => snapshot.operation !== 'replace');
    if (
      severity &&
      latest &&
      notesOf(latest).some((note) => SEVERITIES.indexOf(severityOf(note)) <= SEVERITIES.indexOf(severity))
    )
      fail({ code: 'commit-unusual', snapshotId: String(latest.snapshot.snapshotId), severity });
  }
  return { fields, batches: [rows], conclude };
}
