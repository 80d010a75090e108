import { reviewOutline } from '../review/outline.ts';
import { review, reviewedChanges } from '../review/review.ts';
import { otherTable, tablesBeside } from './against.ts';
import { commitCounts, diffCommits } from './commits.ts';
import { diffMethods } from './methods.ts';
import { diffOutline, diffStructure } from './outline.ts';
import { diffPage } from './page.ts';
import { repairDrafts } from './repair.ts';
import { rowDetail, rowEvents } from './row.ts';
import { bisectRows, lineageAudit, rowCopies } from './search.ts';
import { rollbackCommands } from './sql.ts';
import { diffSummary } from './summary.ts';
import { whatHappened } from './what-happened.ts';

export const diffQuestions = {
  diffOutline,
  diffStructure,
  diffSummary,
  whatHappened,
  otherTable,
  tablesBeside,
  diffPage,
  diffCommits,
  commitCounts,
  diffMethods,
  rowDetail,
  rowEvents,
  bisectRows,
  rowCopies,
  lineageAudit,
  rollbackCommands,
  repairDrafts,
  reviewOutline,
  reviewedChanges,
  review,
};
