import { addDiff } from './diff.ts';
import { addHealth } from './health.ts';
import { addMeta } from './meta.ts';
import { addPlan } from './plan.ts';
import { addProfile } from './profile.ts';
import { addReview } from './review.ts';
import { addRows } from './rows.ts';
import { addSandbox } from './sandbox.ts';
import { addServe } from './serve.ts';
import { addSql } from './sql.ts';
import { addTables } from './tables.ts';

/** Each adds its commands to the program. The help lists them in this order. */
export const COMMANDS = [
  addServe,
  addPlan,
  addRows,
  addMeta,
  addHealth,
  addTables,
  addDiff,
  addReview,
  addSql,
  addProfile,
  addSandbox,
];
