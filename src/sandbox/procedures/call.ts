import { unsupported } from '../../iceberg/write/unsupported.ts';
import type { StatementOf } from '../parse/syntax.ts';
import type { Pending, Session } from '../session.ts';
import { Arguments, type Procedure, parsed } from './arguments.ts';
import { expireSnapshots, removeOrphanFiles } from './cleanup.ts';
import { cherrypickSnapshot, fastForward, rollbackToSnapshot } from './refs.ts';
import { rewriteDataFiles } from './rewrite-data.ts';
import { rewritePositionDeletes } from './rewrite-deletes.ts';
import { rewriteManifests } from './rewrite-manifests.ts';

const PROCEDURES = new Map<string, Procedure>([
  ['rewrite_data_files', rewriteDataFiles],
  ['rewrite_position_delete_files', rewritePositionDeletes],
  ['rewrite_manifests', rewriteManifests],
  ['expire_snapshots', expireSnapshots],
  ['remove_orphan_files', removeOrphanFiles],
  ['rollback_to_snapshot', rollbackToSnapshot],
  ['fast_forward', fastForward],
  ['cherrypick_snapshot', cherrypickSnapshot],
]);

export async function callProcedure(session: Session, statement: StatementOf<'call'>): Promise<Pending> {
  const procedure = PROCEDURES.get(statement.procedure) ?? unsupported(`CALL ${statement.procedure}`);
  const args = await Arguments.of(session, statement, procedure.parameters);
  return procedure.run(session, session.whole(parsed(args.needed('table') as string, (parser) => parser.path())), args);
}
