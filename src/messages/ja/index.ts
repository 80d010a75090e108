import { cli } from '../en/cli.ts';
import type { Messages } from '../index.ts';
import { common } from './common.ts';
import { connect } from './connect.ts';
import { contents } from './contents.ts';
import { diagnoses } from './diagnoses.ts';
import { diff } from './diff.ts';
import { findings } from './findings.ts';
import { handoff } from './handoff.ts';
import { health } from './health.ts';
import { history } from './history.ts';
import { inspector } from './inspector.ts';
import { metadata } from './metadata.ts';
import { numbers } from './numbers.ts';
import { opening } from './opening.ts';
import { overview } from './overview.ts';
import { present } from './present.ts';
import { problems } from './problems/index.ts';
import { profile } from './profile.ts';
import { predicate, prune } from './prune.ts';
import { rows } from './rows.ts';
import { shell } from './shell.ts';
import { sql } from './sql.ts';
import { terms } from './terms.ts';
import { tree } from './tree.ts';
import { warehouse } from './warehouse.ts';
import { why } from './why.ts';

/** The commands speak only English, so their help is shared with it. */
export const ja: Messages = {
  language: 'ja',
  cli,
  common,
  contents,
  connect,
  numbers,
  opening,
  diff,
  history,
  handoff,
  findings,
  health,
  inspector,
  metadata,
  overview,
  predicate,
  present,
  problems,
  prune,
  diagnoses,
  why,
  rows,
  shell,
  sql,
  profile,
  terms,
  tree,
  warehouse,
};
